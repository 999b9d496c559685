import FileAccess
import FoundationEssentials
import ViewTree

/// One of a set's values, with the circumstances that it is for.
protocol SetEntry: Decodable {
  var idiom: String? { get }
  var appearances: [AppearanceTrait]? { get }
  var locale: String? { get }
  var widthClass: String? { get }
  var heightClass: String? { get }
}

/// One condition on an entry, such as a dark luminosity or a high contrast.
struct AppearanceTrait: Decodable, Equatable, Sendable {
  let appearance, value: String
}

extension Array where Element: SetEntry {
  /// The entries that a device would choose among. Each trait in turn keeps those that are made
  /// for it, or else those that are made for any.
  func suiting(_ traits: Traits) -> [Element] {
    let device = traits.device
    let shade = AppearanceTrait(appearance: "luminosity", value: traits.appearance.rawValue)
    return narrowed(to: device?.isTablet == true ? "ipad" : "iphone", or: "universal", \.idiom)
      .narrowed(to: "iphone", or: "ipad", \.idiom)
      .narrowed(to: traits.bestLanguage(among: compactMap(\.locale)), \.locale)
      .narrowed(to: device?.isWide == true ? "regular" : "compact", \.widthClass)
      .narrowed(to: device?.isTall == false ? "compact" : "regular", \.heightClass)
      .narrowed(to: [shade], or: []) { $0.appearances ?? [] }
  }

  func narrowed<Value: Equatable>(
    to wanted: Value?, or usual: Value? = nil, _ trait: (Element) -> Value?
  ) -> [Element] {
    [wanted, usual].map { value in filter { trait($0) == value } }.first { !$0.isEmpty } ?? self
  }
}

/// A key of a catalog, whose words Xcode joins by hyphens.
private struct CamelKey: CodingKey {
  let stringValue: String
  var intValue: Int? { nil }

  init(stringValue: String) {
    let words = stringValue.split(separator: "-")
    self.stringValue =
      (words.first ?? "")
      + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
  }

  init?(intValue: Int) { nil }
}

extension Decodable {
  /// Reads a `Contents.json`.
  init(contents: FileBytes) throws(RenderError) {
    defer { withExtendedLifetime(contents) {} }
    guard contents.buffer.count <= 100_000 else {
      throw RenderError(.limit, "its Contents.json is past the limit of 100,000 bytes")
    }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .custom { CamelKey(stringValue: $0.last?.stringValue ?? "") }
    do {
      self = try decoder.decode(Self.self, from: Data(contents.buffer))
    } catch DecodingError.typeMismatch(_, let context), DecodingError.keyNotFound(_, let context) {
      let place = context.codingPath.map(\.stringValue).joined(separator: ".")
      throw RenderError(.asset, "its Contents.json is not as Xcode writes it, at \(place.quoted)")
    } catch {
      throw RenderError(.asset, "its Contents.json is not JSON")
    }
  }
}
