import ViewTree

/// Finds what the keys of changes stand for in one scene.
package struct ChangeTargets: Sendable {
  struct Target {
    let path: ViewPath
    let field: Field<View>
    /// Changes apply by rising rank: to inner views first, whose paths a change to an outer one
    /// could spoil, then in the order of a view's keys, and to a whole before its parts.
    let rank: [Int]
    /// The view's own key, unless the change goes deeper.
    var key: String?
  }

  private let views: ViewIndex
  private let idsByLowercase: [String: [String]]

  private static let longestKey = 1000

  /// `respelled` works only with `ignoresCase`.
  package init(in scene: Scene, ignoresCase: Bool = false, limits: Limits) throws(RenderError) {
    views = try ViewIndex(scene.root, limits: limits)
    idsByLowercase = ignoresCase ? Dictionary(grouping: views.ids) { $0.lowercased() } : [:]
  }

  /// The key with its id in the letter case of the one view that has it. Any other key stays.
  package func respelled(_ key: String) -> String {
    guard key.utf8.count <= Self.longestKey, split(key) == nil else { return key }
    for dot in key.indices.reversed() where key[dot] == "." {
      if let ids = idsByLowercase[key[..<dot].lowercased()], ids.count == 1 {
        return ids[0] + key[dot...]
      }
    }
    return key
  }

  /// Throws unless the key names a view and one of its keys.
  package func check(_ key: String) throws(RenderError) { _ = try target(of: key) }

  /// Whether `check` would pass. It spends no time on suggestions.
  package func knows(_ key: String) -> Bool {
    split(key).map {
      View.table.position(of: $0.keys[0]) != nil || View.paintField(named: $0.keys[0]) != nil
    } ?? false
  }

  /// Whether a name may have been meant as a key.
  package func resemblesKey(_ name: String) -> Bool {
    name.contains(".") || views.ids.contains { $0.foldedName == name.foldedName }
  }

  /// Whether a name has a view's id or a view's key in it, and so is no stray text.
  package func isAttempt(atKey name: String) -> Bool {
    let steps = name.split(separator: ".").map(String.init)
    return views.ids.contains { $0.foldedName == steps.first?.foldedName }
      || steps.dropFirst().contains { View.table.position(of: $0) != nil }
  }

  func target(of key: String) throws(RenderError) -> Target {
    guard let (path, keys) = split(key) else { throw unknownView(in: key) }
    if keys.count == 1, let field = View.paintField(named: keys[0]) {
      // It comes first, so that a change to one of the shapes inside wins.
      return Target(path: path, field: field, rank: [.min, path.steps.count])
    }
    do {
      let field = try View.table.field(at: keys)
      let row = View.table.position(of: keys[0]) ?? 0
      return Target(
        path: path, field: field, rank: [-path.steps.count, row, keys.count],
        key: keys.count == 1 ? View.table.rows[row].name : nil)
    } catch {
      throw error.located(at: key.quoted)
    }
  }

  /// An id may hold dots, so the longest that fits is meant. `[2]` is another way to write `.2`.
  private func split(_ key: String) -> (path: ViewPath, keys: [String])? {
    guard key.utf8.count <= Self.longestKey else { return nil }
    for dot in key.indices.reversed() where key[dot] == "." {
      guard let path = views.path(of: String(key[..<dot])) else { continue }
      let keys = key[dot...].split { ".[]".contains($0) }.map(String.init)
      if !keys.isEmpty { return (path, keys) }
    }
    return nil
  }

  private func unknownView(in key: String) -> RenderError {
    let id = String(key.prefix { $0 != "." })
    guard id != key, views.path(of: id) == nil else {
      let example = "\(key.nearest(in: views.ids) ?? "title").text"
      return RenderError(
        .scene, "expected a view's id, a dot and a key, as in \(example.quoted)", at: key.quoted)
    }
    return RenderError(
      .scene, "no view has the id \(id.quoted)" + id.suggestion(from: views.ids), at: key.quoted)
  }
}
