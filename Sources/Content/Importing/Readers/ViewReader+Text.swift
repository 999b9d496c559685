import Likenesses
import ViewTree

extension ViewReader {
  mutating func readLabel() {
    var text = text(font: Font())
    text.numberOfLines = Int(saturating: element.number("numberOfLines") ?? 1)
    text.lineBreakMode = element.lineBreakMode ?? text.lineBreakMode
    if element.flag("enabled") == false { text.color = .system("tertiaryLabel") }
    if element.flag("highlighted") == true { text.color = color("highlightedColor") ?? text.color }
    readShrinking(of: &text)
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
    let clears =
      ["always", "unlessEditing"].contains(element["clearButtonMode"]) && text.hasContent
    if text.hasContent { readShrinking(of: &text) }
    text.verticalAlignment =
      element["contentVerticalAlignment"].flatMap(Text.VerticalAlignment.init(name:)) ?? .center
    if !text.hasContent {
      // A space keeps the field's height.
      text.runs = [
        Text.Run(element.string("placeholder") ?? " ", color: .system("placeholderText"))
      ]
    }
    var field = FieldLikeness(
      border: element["borderStyle"], font: text.font, hairline: project.canvas.hairline,
      backgroundColor: color("backgroundColor"))
    field.isModern = project.canvas.isAtLeast(iOS: 13)
    wear(field)
    text.insets = field.insets
    if clears {
      text.insets[keyPath: trailingSide] = 28
      view.add(
        .clearButton(id: part("clear")), View.sides("centerY") + ["$0.centerX == $1.trailing - 15"])
    }
    view.text = text
  }

  private func readShrinking(of text: inout Text) {
    guard element.flag("adjustsFontSizeToFit") != false else { return }
    let least =
      element.number("minimumScaleFactor") ?? (element.number("minimumFontSize") ?? 0)
      / text.font.size
    text.adjustsFontSizeToFitWidth = least < 1
    text.minimumScaleFactor = least < 1 ? max(0, least).rounded(places: 3) : 0
  }

  mutating func readTextView() {
    var text = text(font: Font(size: 12))
    if !text.hasContent { text.runs = [Text.Run(" ")] }
    text.numberOfLines = 0
    text.lineBreakMode = .byWordWrapping
    text.lineBreakStrategy = .none
    text.verticalAlignment = .top
    text.insets = FieldLikeness.textViewInsets
    view.text = text
    if element.flag("scrollEnabled") != false { view.ownLayout.intrinsicContentSize = .height(-1) }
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
