import ViewTree

/// The background of a configured button, and the colour, font and room of its title. The strings are
/// the names of `UIButton.Configuration`'s choices.
package struct ButtonLikeness: Likeness {
  package var size, cornerStyle: String?
  package var baseBackground, baseForeground, background, strokeColor: Color?
  package var cornerRadius: Double?
  package var strokeWidth = 0.0
  private let style: String
  private let isEnabled: Bool
  private let tint: Color

  package static let subtitleFont = Font(size: 13)
  /// A button without a configuration or insets is this wide at least.
  package static let leastWidth = 30.0

  package static func leastHeight(for font: Font) -> Double { font.lineHeight.rounded(.up) + 12 }

  package init(style: String, isEnabled: Bool, tint: Color) {
    (self.style, self.isEnabled, self.tint) = (style, isEnabled, tint)
  }

  private var isSmall: Bool { size == "small" || size == "mini" }

  package var font: Font { Font(size: isSmall ? 15 : 17) }
  package var ink: Color {
    isEnabled ? baseForeground ?? (style == "filled" ? .white : tint) : .system("tertiaryLabel")
  }
  package var insets: EdgeInsets {
    size == "large"
      ? EdgeInsets(x: 20, y: 15) : isSmall ? EdgeInsets(x: 10, y: 5) : EdgeInsets(x: 12, y: 7)
  }

  package func dress(_ view: inout View) {
    let fills = [
      "filled": baseBackground ?? tint, "tinted": (baseBackground ?? tint).with(alpha: 0.18),
      "gray": baseBackground ?? .system("secondarySystemFill"),
    ]
    let fill = background ?? fills[style]
    if let fill { view.backgroundColor = isEnabled ? fill : .system("tertiarySystemFill") }
    (view.borderWidth, view.borderColor) = (
      strokeWidth, strokeColor ?? (strokeWidth > 0 ? .clear : .black)
    )
    let radii: [String?: Double] = ["capsule": 999, "large": 8.5, "small": 4]
    if fill != nil || strokeWidth > 0 {
      view.cornerRadius = radii[cornerStyle] ?? cornerRadius ?? (isSmall ? 14 : 6)
    }
  }
}
