extension Color {
  /// Reads `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, `rgb()`, `rgba()`, `color(display-p3 r g b /
  /// a)` or the name of a `UIColor`.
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
    var wrongDigits: UInt8 = 0
    // The loop has no branches, since random digits would mispredict them.
    for index in 1..<bytes.count {
      let byte = bytes[index]
      let isDecimal: UInt8 = byte &- UInt8(ascii: "0") < 10 ? 1 : 0
      let isLetter: UInt8 = (byte | 0x20) &- UInt8(ascii: "a") < 6 ? 1 : 0
      wrongDigits |= 1 ^ (isDecimal | isLetter)
      let digit = UInt32(byte & 15 &+ 9 &* (byte >> 6))
      value = count <= 4 ? value << 8 | digit &* 17 : value << 4 | digit
    }
    guard wrongDigits == 0 else { return nil }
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
    guard let open = text.firstIndex(of: "("), text.hasSuffix(")") else { return nil }
    let fields = text[open...].dropFirst().dropLast().split {
      $0 == "," || $0 == "/" || $0.isWhitespace
    }
    let isCSSColor = text[..<open] == "color"
    let space = isCSSColor ? fields.first.flatMap { Space(name: String($0)) } : .sRGB
    guard let space, isCSSColor || text[..<open] == "rgb" || text[..<open] == "rgba",
      let parts = Self.components(fields.dropFirst(isCSSColor ? 1 : 0), full: isCSSColor ? 1 : 255)
    else { return nil }
    self =
      space == .sRGB
      ? Color(red: parts.x, green: parts.y, blue: parts.z, alpha: parts.w)
      : Color(displayP3Red: parts.x, green: parts.y, blue: parts.z, alpha: parts.w)
  }

  /// Three numbers up to `full`, and perhaps an alpha. Each may be a percentage.
  private static func components(_ fields: ArraySlice<Substring>, full: Double) -> SIMD4<Double>? {
    let values = fields.enumerated().compactMap { index, field in
      field.hasSuffix("%")
        ? Double(field.dropLast()).map { $0 / 100 }
        : Double(field).map { index < 3 ? $0 / full : $0 }
    }
    guard values.count == fields.count, (3...4).contains(values.count),
      values.allSatisfy((0...1).contains)
    else { return nil }
    return SIMD4((values + [1]).prefix(4))
  }

  private static let byFoldedName = Dictionary(
    uniqueKeysWithValues: named.map { ($0.name.foldedName, $0.color) })

  /// `UIColor`'s colours by their names.
  package static let named: [(name: String, color: Color)] =
    fixed.map { ($0.key, $0.value) } + SystemColor.all.map { ($0.name, system($0.name)) }

  private static let fixed: KeyValuePairs<String, Color> = [
    "clear": .clear, "transparent": .clear, "black": .black, "white": .white, "darkGray": .darkGray,
    "lightGray": .lightGray, "gray": .gray, "red": .red, "green": .green, "blue": .blue,
    "cyan": .cyan, "yellow": .yellow, "magenta": .magenta, "orange": .orange, "purple": .purple,
    "brown": .brown, "darkText": .black, "lightText": Color(hex: 0xFFFFFF, alpha: 0.6),
  ]
}
