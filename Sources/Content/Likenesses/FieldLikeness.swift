import ViewTree

/// The border of a text field, and the room that it leaves around the text.
package struct FieldLikeness: Likeness {
  /// Fields were lower before iOS 13.
  package var isModern = true
  /// A name of `UITextField.BorderStyle`.
  private let border: String?
  private let font: Font
  private let hairline: Double
  private let backgroundColor: Color?

  /// The room around the text of a text view.
  package static let textViewInsets = EdgeInsets(x: 5, y: 8)

  package init(border: String?, font: Font, hairline: Double, backgroundColor: Color?) {
    (self.border, self.font, self.hairline, self.backgroundColor) = (
      border, font, hairline, backgroundColor
    )
  }

  package var insets: EdgeInsets {
    switch border {
    case "roundedRect":
      EdgeInsets(x: 7, y: font.padding(toFill: max(isModern ? 34 : 30, font.lineHeight + 8)))
    case "line": EdgeInsets(x: 2, y: 4)
    case "bezel": EdgeInsets(x: 7, y: 4)
    default:
      EdgeInsets(
        x: 0,
        y: font.padding(toFill: font.lineHeight + (font.textStyle == nil && isModern ? 1.7 : 0.7)))
    }
  }

  package func dress(_ view: inout View) {
    if border == "line" || border == "bezel" {
      (view.borderWidth, view.borderColor) = (1, .system("systemGray"))
    }
    guard border == "roundedRect" else { return }
    (view.cornerRadius, view.borderWidth) = (5, hairline)
    view.borderColor = Color(
      light: Color(hex: 0, alpha: 0.2), dark: Color(hex: 0xFFFFFF, alpha: 0.2))
    view.backgroundColor = backgroundColor ?? .system("systemBackground")
  }
}

extension View {
  /// The cross that empties a text field.
  package static func clearButton(id: String) -> View {
    var button = sign(
      "M4.5 4.5 L9.5 9.5 M9.5 4.5 L4.5 9.5", id: id, size: Size(width: 14, height: 14),
      color: .system("systemBackground"), width: 1.4)
    (button.backgroundColor, button.cornerRadius) = (.system("systemGray3"), 7)
    return button
  }
}
