import ViewTree

/// The control is a stack of its labels, so it is as wide as they need.
package struct SegmentsLikeness: Likeness {
  /// It was 28 before iOS 13.
  package var height = 31.0
  private let titles: [String]
  private let selected: Int?
  private let isEven: Bool
  private let backgroundColor, selectedColor: Color?

  package init(
    titles: [String], selected: Int?, isEven: Bool, backgroundColor: Color?, selectedColor: Color?
  ) {
    (self.titles, self.selected, self.isEven) = (titles, selected, isEven)
    (self.backgroundColor, self.selectedColor) = (backgroundColor, selectedColor)
  }

  package func dress(_ view: inout View) {
    let labels = titles.enumerated().map { index, title in
      let font = Font(size: 13, weight: index == selected ? 500 : 400)
      var label = View.label(title, id: view.part(String(index)), font: font, color: .label)
      label.text?.insets = EdgeInsets(x: 8.25, y: 0)
      label.ownLayout.contentHuggingPriority = Layout.Priorities(
        horizontal: view.ownLayout.contentHuggingPriority.horizontal, vertical: 1)
      guard index == selected else { return label }
      label.backgroundColor = selectedColor ?? Color(light: .white, dark: Color(hex: 0x636366))
      label.cornerRadius = 7
      label.shadow = Shadow(opacity: 0.12, radius: 3, offset: Point(x: 0, y: 2))
      return label
    }
    view.subviews += labels
    view.backgroundColor = backgroundColor ?? .system("tertiarySystemFill")
    view.cornerRadius = 9
    view.ownLayout.stack = Stack(
      spacing: 3, distribution: isEven ? .fillEqually : .fillProportionally)
    view.ownLayout.layoutMargins = EdgeInsets(all: 2)
    view.ownLayout.insetsLayoutMarginsFromSafeArea = false
    view.ownLayout.intrinsicContentSize = .height(height)
    view.ownLayout.alignmentRectInsets = EdgeInsets(bottom: 1)
  }
}
