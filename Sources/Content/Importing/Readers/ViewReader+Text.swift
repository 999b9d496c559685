import ViewTree

extension ViewReader {
  mutating func readLabel() {
    var text = text(font: Font())
    text.numberOfLines = Int(saturating: element.number("numberOfLines") ?? 1)
    text.lineBreakMode = element.lineBreakMode ?? text.lineBreakMode
    if element.flag("enabled") == false { text.color = .system("tertiaryLabel") }
    if element.flag("adjustsFontSizeToFit") != false {
      let least =
        element.number("minimumScaleFactor") ?? (element.number("minimumFontSize") ?? 0)
        / text.font.size
      text.adjustsFontSizeToFitWidth = least < 1
      text.minimumScaleFactor = least < 1 ? least.rounded(places: 3) : 0
    }
    view.text = text
    guard let shadow = color("shadowColor"), view.backgroundColor.alpha == 0 else { return }
    let offset = element.child("shadowOffset")?.size ?? Size(width: 0, height: -1)
    view.shadow = Shadow(
      color: shadow, opacity: 1, radius: 0, offset: Point(x: offset.width, y: offset.height))
  }

  /// The placeholder is a run of its own colour, so that a change to `text` replaces it.
  mutating func readTextField() {
    var text = text(font: Font(size: 14))
    if element.child("textInputTraits")?.flag("secureTextEntry") == true {
      text.runs = [Text.Run(String(repeating: "•", count: element.string("text")?.count ?? 0))]
    }
    if !text.hasContent {
      // A space keeps the field's height.
      text.runs = [
        Text.Run(element.string("placeholder") ?? " ", color: .system("placeholderText"))
      ]
    }
    let line = text.font.lineHeight
    switch element["borderStyle"] {
    case "roundedRect":
      let height = max(project.canvas.isAtLeast(iOS: 13) ? 34 : 30, line + 8)
      text.insets = EdgeInsets(x: 7, y: Self.padding(of: text.font, toFill: height))
      view.cornerRadius = 5
      view.borderWidth = project.canvas.hairline
      view.borderColor = Color(
        light: Color(hex: 0, alpha: 0.2), dark: Color(hex: 0xFFFFFF, alpha: 0.2))
      view.backgroundColor = color("backgroundColor") ?? .system("systemBackground")
    case "line", "bezel":
      text.insets = EdgeInsets(x: element["borderStyle"] == "line" ? 2 : 7, y: 4)
      view.borderWidth = 1
      view.borderColor = .system("systemGray")
    default:
      let extra = text.font.textStyle == nil && project.canvas.isAtLeast(iOS: 13) ? 1.7 : 0.7
      text.insets = EdgeInsets(x: 0, y: Self.padding(of: text.font, toFill: line + extra))
    }
    view.text = text
  }

  mutating func readTextView() {
    var text = text(font: Font(size: 12))
    if !text.hasContent { text.runs = [Text.Run(" ")] }
    text.numberOfLines = 0
    text.lineBreakMode = .byWordWrapping
    text.lineBreakStrategy = .none
    text.verticalAlignment = .top
    text.insets = EdgeInsets(x: 5, y: 8)
    view.text = text
    if element.flag("scrollEnabled") != false { view.ownLayout.intrinsicContentSize = .height(-1) }
  }

  /// The room above and below a line that makes it a little less than some height, which layout
  /// then rounds up to.
  static func padding(of font: Font, toFill height: Double) -> Double {
    ((height - font.lineHeight) / 2 - 0.01).rounded(places: 2)
  }

  private func text(font usual: Font) -> Text {
    var text = Text(
      element.string("text") ?? "", font: element.child("fontDescription")?.font ?? usual,
      color: color("textColor") ?? .label)
    text.alignment = element.alignment("textAlignment") ?? .left
    if let attributed = element.child("attributedText") { text.take(attributed, in: project) }
    return text
  }
}
