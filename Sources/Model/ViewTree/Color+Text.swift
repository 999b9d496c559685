extension Color {
  /// Reads `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, `rgb()`, `rgba()` or the name of a `UIColor`.
  public init?(_ text: String) {
    guard let color = Color(loosely: text.trimmed) else { return nil }
    self = color
  }

  /// Reads `#` and 3, 4, 6 or 8 hexadecimal digits.
  @inlinable package init?(hexBytes bytes: UnsafeBufferPointer<UInt8>) {
    let count = bytes.count - 1
    guard bytes.first == UInt8(ascii: "#"), count == 3 || count == 4 || count == 6 || count == 8
    else { return nil }
    var value: UInt32 = 0
    for byte in bytes.dropFirst() {
      let decimal = byte &- UInt8(ascii: "0")
      let letter = (byte | 0x20) &- UInt8(ascii: "a")
      // Without branches, which random digits would mispredict.
      let digit = UInt32(byte & 15 &+ 9 &* (byte >> 6))
      guard (decimal < 10 ? 1 : 0) | (letter < 6 ? 1 : 0) == 1 else { return nil }
      value = count <= 4 ? value << 8 | digit * 17 : value << 4 | digit
    }
    self =
      count % 3 == 0 ? Color(hex: value) : Color(hex: value >> 8, alpha: Double(value & 255) / 255)
  }

  private init?(loosely text: String) {
    let name = text.foldedName.drop { $0 == "." }
    guard
      let color = Array(text.utf8).withUnsafeBufferPointer(Color.init(hexBytes:)) ?? Color(
        function: text.lowercased())
        ?? Self.byFoldedName[String(name.hasSuffix("color") ? name.dropLast(5) : name)]
    else { return nil }
    self = color
  }

  private init?(function text: String) {
    guard text.hasPrefix("rgb(") || text.hasPrefix("rgba("), text.hasSuffix(")") else { return nil }
    let fields = text.drop { $0 != "(" }.dropFirst().dropLast().split {
      $0 == "," || $0 == "/" || $0.isWhitespace
    }
    let values = fields.enumerated().compactMap { index, field in
      field.hasSuffix("%")
        ? Double(field.dropLast()).map { $0 / 100 }
        : Double(field).map { index < 3 ? $0 / 255 : $0 }
    }
    guard values.count == fields.count, (3...4).contains(values.count),
      values.allSatisfy((0...1).contains)
    else {
      return nil
    }
    self.init(
      red: values[0], green: values[1], blue: values[2], alpha: values.count == 4 ? values[3] : 1)
  }

  private static let byFoldedName = Dictionary(
    uniqueKeysWithValues: named.map { ($0.name.foldedName, $0.color) })

  /// `UIColor`'s colours.
  package static let named: [(name: String, color: Color)] =
    fixed.map { ($0.key, $0.value) }
    + SystemColor.all.enumerated().map { index, system in
      var color = system.unstated
      color.variant = Variant(systemColor: index)
      return (system.name, color)
    }

  private static let fixed: KeyValuePairs<String, Color> = [
    "clear": .clear, "transparent": .clear, "black": .black, "white": .white,
    "darkGray": Color(hex: 0x555555), "lightGray": Color(hex: 0xAAAAAA),
    "gray": Color(red: 0.5, green: 0.5, blue: 0.5),
    "red": Color(hex: 0xFF0000), "green": Color(hex: 0x00FF00), "blue": Color(hex: 0x0000FF),
    "cyan": Color(hex: 0x00FFFF), "yellow": Color(hex: 0xFFFF00), "magenta": Color(hex: 0xFF00FF),
    "orange": Color(red: 1, green: 0.5, blue: 0), "purple": Color(red: 0.5, green: 0, blue: 0.5),
    "brown": Color(hex: 0x996633), "darkText": .black,
    "lightText": Color(hex: 0xFFFFFF, alpha: 0.6),
  ]
}
