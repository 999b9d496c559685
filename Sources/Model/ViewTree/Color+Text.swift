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

  private static let byFoldedName: [String: Color] = Dictionary(
    uniqueKeysWithValues: named.map { ($0.key.foldedName, $0.value) })

  /// `UIColor`'s colours in the light appearance, as of iOS 13 to 18.
  package static let named: KeyValuePairs<String, Color> = [
    "clear": .clear, "transparent": .clear, "black": .black, "white": .white,
    "darkGray": Color(hex: 0x555555), "lightGray": Color(hex: 0xAAAAAA),
    "gray": Color(red: 0.5, green: 0.5, blue: 0.5),
    "red": Color(hex: 0xFF0000), "green": Color(hex: 0x00FF00), "blue": Color(hex: 0x0000FF),
    "cyan": Color(hex: 0x00FFFF), "yellow": Color(hex: 0xFFFF00), "magenta": Color(hex: 0xFF00FF),
    "orange": Color(red: 1, green: 0.5, blue: 0), "purple": Color(red: 0.5, green: 0, blue: 0.5),
    "brown": Color(hex: 0x996633),
    "systemRed": Color(hex: 0xFF3B30), "systemOrange": Color(hex: 0xFF9500),
    "systemYellow": Color(hex: 0xFFCC00),
    "systemGreen": Color(hex: 0x34C759), "systemMint": Color(hex: 0x00C7BE),
    "systemTeal": Color(hex: 0x30B0C7),
    "systemCyan": Color(hex: 0x32ADE6), "systemBlue": Color(hex: 0x007AFF),
    "systemIndigo": Color(hex: 0x5856D6),
    "systemPurple": Color(hex: 0xAF52DE), "systemPink": Color(hex: 0xFF2D55),
    "systemBrown": Color(hex: 0xA2845E),
    "systemGray": Color(hex: 0x8E8E93), "systemGray2": Color(hex: 0xAEAEB2),
    "systemGray3": Color(hex: 0xC7C7CC),
    "systemGray4": Color(hex: 0xD1D1D6), "systemGray5": Color(hex: 0xE5E5EA),
    "systemGray6": Color(hex: 0xF2F2F7),
    "label": .black, "secondaryLabel": Color(hex: 0x3C3C43, alpha: 0.6),
    "tertiaryLabel": Color(hex: 0x3C3C43, alpha: 0.3),
    "quaternaryLabel": Color(hex: 0x3C3C43, alpha: 0.18),
    "placeholderText": Color(hex: 0x3C3C43, alpha: 0.3), "link": Color(hex: 0x007AFF),
    "tint": Color(hex: 0x007AFF),
    "separator": Color(hex: 0x3C3C43, alpha: 0.29), "opaqueSeparator": Color(hex: 0xC6C6C8),
    "systemBackground": .white, "secondarySystemBackground": Color(hex: 0xF2F2F7),
    "tertiarySystemBackground": .white,
    "systemGroupedBackground": Color(hex: 0xF2F2F7), "secondarySystemGroupedBackground": .white,
    "tertiarySystemGroupedBackground": Color(hex: 0xF2F2F7),
    "systemFill": Color(hex: 0x787880, alpha: 0.2),
    "secondarySystemFill": Color(hex: 0x787880, alpha: 0.16),
    "tertiarySystemFill": Color(hex: 0x767680, alpha: 0.12),
    "quaternarySystemFill": Color(hex: 0x747480, alpha: 0.08),
    "darkText": .black, "lightText": Color(hex: 0xFFFFFF, alpha: 0.6),
  ]
}
