import ViewTree

/// A search bar's field, and its button.
package struct SearchLikeness: Likeness {
  package var height = 56.0
  private let text, placeholder: String?
  /// `cancelColor` is nil for a bar without that button.
  private let cancelColor: Color?

  package init(text: String?, placeholder: String?, cancelColor: Color?) {
    (self.text, self.placeholder, self.cancelColor) = (text, placeholder, cancelColor)
  }

  package func dress(_ view: inout View) {
    let grey = Color.system("secondaryLabel")
    var field = View(id: view.part("field"), backgroundColor: .system("tertiarySystemFill"))
    field.cornerRadius = 10
    let glass = "M1 7 A6 6 0 1 1 13 7 A6 6 0 1 1 1 7 M11.5 11.5 L16 16"
    field.add(
      .sign(
        glass, id: view.part("glass"), size: Size(width: 17, height: 17), color: grey, width: 1.6),
      View.sides("centerY") + ["$0.leading == $1.leading + 7"])
    var label = View(id: view.part("text"))
    label.text = Text(text ?? placeholder ?? "", color: text == nil ? grey : .label)
    field.add(
      label,
      View.sides("centerY") + [
        "$0.leading == $1.leading + 30", "$0.trailing == $1.trailing - 8 @700",
      ])

    var end = "$1.trailing - 8"
    if let cancelColor {
      var button = View.label("Cancel", id: view.part("cancel"), font: Font(), color: cancelColor)
      button.ownLayout.contentHuggingPriority.horizontal = 999
      view.add(button, View.sides("centerY") + ["$0.trailing == \(end)"])
      end = "\(button.item).leading - 11"
    }
    view.add(
      field,
      View.sides("centerY") + [
        "$0.leading == $1.leading + 8", "$0.trailing == \(end) @800", "$0.height == 36",
      ])
    view.ownLayout.intrinsicContentSize = .height(height)
  }
}
