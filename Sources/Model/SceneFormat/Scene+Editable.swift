import ViewTree

extension Scene {
  /// The scene as a person would type it: keys in the manual's order, a frame in place of bounds
  /// and a centre, colours in hex, and short values on one line.
  package var editableJSON: [UInt8] {
    Array((json.inShortSpellings(under: "").lines(indent: "") + "\n").utf8)
  }
}

extension JSONValue {
  private static let keyOrder = Dictionary(
    zip(
      (["id", "light", "dark"] + Stack.table.names + Scene.table.names + View.table.names
        + Font.table.names).distinct, 0...)
  ) { first, _ in first }

  fileprivate func inShortSpellings(under key: String) -> JSONValue {
    switch self {
    case .array(let items):
      let isColor = key.hasSuffix("Color") || ["color", "light", "dark"].contains(key)
      return (isColor ? hexColor : nil) ?? .array(items.map { $0.inShortSpellings(under: key) })
    case .object(let members):
      let short = members.filter { $1 != [] || $0 != "constraints" }.map {
        ($0, $1.inShortSpellings(under: $0))
      }
      var object = Dictionary(uniqueKeysWithValues: short)
      if key != "attributedText", case .object(let font) = object["font"] {
        object["font"] = Self.shortFont(font)
      }
      return .object(Self.withFrame(object))
    default:
      return self
    }
  }

  fileprivate func lines(indent: String) -> String {
    guard case let items = items, !items.isEmpty else {
      return String(decoding: bytes().dropLast(), as: UTF8.self)
    }
    let inner = indent + "  "
    let texts = items.map { ($0.map { "\"\($0)\": " } ?? "") + $1.lines(indent: inner) }
    let (opening, closing) = items[0].key == nil ? ("[", "]") : ("{", "}")
    let isShort = texts.reduce(inner.count) { $0 + $1.utf8.count + 2 } <= 100
    if isShort, !texts.contains(where: { $0.contains("\n") }) {
      return opening + texts.joined(separator: ", ") + closing
    }
    return opening + "\n" + texts.map { inner + $0 }.joined(separator: ",\n") + "\n" + indent
      + closing
  }

  private var items: [(key: String?, value: JSONValue)] {
    func rank(_ key: String) -> (Int, String) { (Self.keyOrder[key] ?? 0, key) }
    switch self {
    case .array(let items): return items.map { (nil, $0) }
    case .object(let members):
      return members.sorted { rank($0.key) < rank($1.key) }.map { ($0, $1) }
    default: return []
    }
  }

  private var numbers: [Double] {
    items.compactMap { if case .number(let number) = $0.value { number } else { nil } }
  }

  /// `hexColor` is nil unless 8 bits spell it exactly.
  private var hexColor: JSONValue? {
    let levels = numbers.compactMap { UInt8(exactly: ($0 * 255).rounded(places: 9)) }
    guard levels.count == 4 else { return nil }
    return .string("#" + levels.prefix(levels[3] == 255 ? 3 : 4).map(\.hex).joined())
  }

  private static func withFrame(_ view: [String: JSONValue]) -> [String: JSONValue] {
    guard let bounds = view["bounds"]?.numbers, let center = view["center"]?.numbers,
      bounds.prefix(2) == [0, 0], view["transform"] == nil, view["anchorPoint"] == nil
    else { return view }
    let frame = [center[0] - bounds[2] / 2, center[1] - bounds[3] / 2, bounds[2], bounds[3]]
    var short = view.filter { $0.key != "bounds" && $0.key != "center" }
    short["frame"] = JSONValue(numbers: frame.map { $0.rounded(places: 9) })
    return short
  }

  /// Shortens a view's own font. A run's has only the keys in which it differs from that.
  private static func shortFont(_ font: [String: JSONValue]) -> JSONValue {
    var usual: [String: JSONValue] = ["italic": false, "weight": 400]
    if case .string(let name) = font["textStyle"], let style = Font.TextStyle(name: name) {
      usual["size"] = .number(Font(textStyle: style).size)
      usual["weight"] = JSONValue(Font(textStyle: style).weight.rawValue)
    }
    let short = font.filter { $1 != usual[$0] }
    return short.count == 1 ? short["textStyle"] ?? .object(short) : .object(short)
  }
}
