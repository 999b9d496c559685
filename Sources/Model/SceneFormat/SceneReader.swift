import CJSON
import ViewTree

/// Turns a scene file into a `Scene`. After it, no other code meets a spelling or a missing key.
package struct SceneReader {
  let limits: Limits
  /// What each of the file's distinct keys means in a view.
  let viewKeys: [ViewKey?]
  var viewCount = 0
  private var warnings: [Diagnostic] = []
  /// By an unknown key and the valid ones.
  private var suggestions: [[String]: String] = [:]

  /// Warnings past this number are dropped, since a fault in a generator repeats for every view.
  private static let warningLimit = 1000

  package static func read(_ file: UnsafeRawBufferPointer, name: String?, limits: Limits) throws(RenderError) -> Scene {
    do throws(RenderError) {
      guard file.count <= limits.sceneBytes else { throw limits.sceneTooLarge }
      return try JSON.parse(file, limits: limits) { top throws(RenderError) in
        var reader = SceneReader(limits: limits, viewKeys: top.allKeys.map { viewKeysByFoldedName[$0.foldedName] })
        var scene = try reader.scene(top)
        scene.source.name = name
        scene.source.warnings = reader.warnings.map { $0.inFile(name) }
        return scene
      }
    } catch {
      throw error.located(file: name)
    }
  }

  private static let viewKeysByFoldedName: [String: ViewKey] = Dictionary(
    uniqueKeysWithValues: ViewKey.allCases.map { ($0.rawValue.foldedName, $0) }
      + ViewKey.aliases.map { ($0.foldedName, $1) })

  private mutating func scene(_ top: JSON) throws(RenderError) -> Scene {
    guard top.kind == .object else { throw top.expected("an object: a scene or a view") }
    try checkVersion(top.member("version"))
    let root = top.member("root")
    var scene = Scene(root: View())
    for value in top.children where value.kind != .null {
      switch SceneKey(name: value.key) {
      case .size: scene.size = Rect(size: try value.size()).standardized.size
      case .scale: scene.scale = try value.positiveNumber()
      case .fonts: scene.fonts = try value.oneOrMore { item throws(RenderError) in try item.string() }
      case .safeAreaInsets: scene.safeAreaInsets = try value.insets()
      case .layoutDirection: scene.layoutDirection = try value.name()
      case .root, .version, .schema: break
      case nil: if root != nil { warnOfUnknownKey(value, among: SceneKey.names) }
      }
    }
    scene.root = try view(root ?? top, depth: 1, role: .root(isBare: root == nil, isInWindow: scene.size != nil))
    return scene
  }

  private func checkVersion(_ value: JSON?) throws(RenderError) {
    guard let value else { return }
    let version = try value.positiveNumber()
    if version > Double(Scene.formatVersion) {
      throw value.failure(
        "the scene has format version \(version.compactDescription), and this release reads version \(Scene.formatVersion)"
      )
    }
  }

  mutating func warn(_ message: @autoclosure () -> String, at value: JSON) {
    if warnings.count < Self.warningLimit { warnings.append(Diagnostic(message(), at: value.place)) }
  }

  mutating func warnOfUnknownKey(_ value: JSON, among names: @autoclosure () -> [String]) {
    guard warnings.count < Self.warningLimit else { return }
    let question = [value.key] + names()
    let answer = suggestions[question] ?? value.key.suggestion(from: Array(question.dropFirst()))
    suggestions[question] = answer
    warn("unknown key \(value.key.quoted)" + answer, at: value)
  }

  mutating func warnOfRepeatedKey(_ value: JSON, name: String) {
    warn("\(name.quoted) is given twice; the last one counts", at: value)
  }

  /// The members of a small object that are not null, by key.
  mutating func members<Key: CaseIterable & RawRepresentable<String> & Hashable>(
    of object: JSON, as _: Key.Type
  ) throws(RenderError) -> [Key: JSON] {
    guard object.kind == .object else { throw object.expected("an object with " + Key.names.joined(separator: ", ")) }
    var found: [Key: JSON] = [:]
    for value in object.children where value.kind != .null {
      guard let key = Key(name: value.key) else {
        warnOfUnknownKey(value, among: Key.names)
        continue
      }
      if found.updateValue(value, forKey: key) != nil { warnOfRepeatedKey(value, name: key.rawValue) }
    }
    return found
  }

  /// UIKit clamps these. A value well outside is usually a percentage, so it earns a warning.
  mutating func fraction(_ value: JSON) throws(RenderError) -> Double {
    let number = try value.number()
    let clamped = number.clamped(to: 0...1)
    if abs(number - clamped) > 0.001 {
      warn(
        "expected a number from 0 to 1; \(number.compactDescription) is read as \(clamped.compactDescription)",
        at: value)
    }
    return clamped
  }
}
