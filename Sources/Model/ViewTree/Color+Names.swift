// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// `UIColor`'s named colours. From `label` on, they follow the appearance.
extension Color {
  public static var clear: Color { Color(red: 0, green: 0, blue: 0, alpha: 0) }
  public static var black: Color { Color(red: 0, green: 0, blue: 0) }
  public static var white: Color { Color(red: 1, green: 1, blue: 1) }
  public static let darkGray = Color(hex: 0x555555)
  public static let lightGray = Color(hex: 0xAAAAAA)
  public static let gray = Color(red: 0.5, green: 0.5, blue: 0.5)
  public static let red = Color(hex: 0xFF0000)
  public static let green = Color(hex: 0x00FF00)
  public static let blue = Color(hex: 0x0000FF)
  public static let cyan = Color(hex: 0x00FFFF)
  public static let yellow = Color(hex: 0xFFFF00)
  public static let magenta = Color(hex: 0xFF00FF)
  public static let orange = Color(red: 1, green: 0.5, blue: 0)
  public static let purple = Color(red: 0.5, green: 0, blue: 0.5)
  public static let brown = Color(hex: 0x996633)

  public static let label = system("label")
  public static let secondaryLabel = system("secondaryLabel")
  public static let tertiaryLabel = system("tertiaryLabel")
  public static let quaternaryLabel = system("quaternaryLabel")
  public static let placeholderText = system("placeholderText")
  public static let link = system("link")
  public static let separator = system("separator")
  public static let opaqueSeparator = system("opaqueSeparator")
  public static let systemBackground = system("systemBackground")
  public static let secondarySystemBackground = system("secondarySystemBackground")
  public static let tertiarySystemBackground = system("tertiarySystemBackground")
  public static let systemGroupedBackground = system("systemGroupedBackground")
  public static let secondarySystemGroupedBackground = system("secondarySystemGroupedBackground")
  public static let tertiarySystemGroupedBackground = system("tertiarySystemGroupedBackground")
  public static let systemFill = system("systemFill")
  public static let secondarySystemFill = system("secondarySystemFill")
  public static let tertiarySystemFill = system("tertiarySystemFill")
  public static let quaternarySystemFill = system("quaternarySystemFill")
  public static let systemGray = system("systemGray")
  public static let systemGray2 = system("systemGray2")
  public static let systemGray3 = system("systemGray3")
  public static let systemGray4 = system("systemGray4")
  public static let systemGray5 = system("systemGray5")
  public static let systemGray6 = system("systemGray6")
  public static let systemRed = system("systemRed")
  public static let systemOrange = system("systemOrange")
  public static let systemYellow = system("systemYellow")
  public static let systemGreen = system("systemGreen")
  public static let systemMint = system("systemMint")
  public static let systemTeal = system("systemTeal")
  public static let systemCyan = system("systemCyan")
  public static let systemBlue = system("systemBlue")
  public static let systemIndigo = system("systemIndigo")
  public static let systemPurple = system("systemPurple")
  public static let systemPink = system("systemPink")
  public static let systemBrown = system("systemBrown")
  public static let tintColor = system("tint")

  static func system(_ name: String) -> Color {
    let index = SystemColor.all.prefix { $0.name != name }.count
    var color = SystemColor.all[index].light
    color.variant = Variant(systemColor: index)
    return color
  }
}
