import ViewTree

package struct ProgressLikeness: Likeness {
  /// It was 2 before iOS 14.
  package var height = 4.0
  private let share: Double
  private let isBar: Bool
  private let fillColor: Color
  private let trackColor: Color?

  package init(share: Double, isBar: Bool, fillColor: Color, trackColor: Color?) {
    (self.share, self.isBar, self.fillColor, self.trackColor) = (
      share.asShare, isBar, fillColor, trackColor
    )
  }

  package func dress(_ view: inout View) {
    view.ownLayout.intrinsicContentSize = .height(isBar ? 2.5 : height)
    view.add(
      view.bar("track", trackColor ?? (isBar ? .clear : .system("systemFill"))),
      View.sides("leading", "trailing", "top", "bottom"))
    view.add(
      view.bar("fill", fillColor),
      View.sides("leading", "top", "bottom") + [
        "$0.width == \(share.compactDescription) * $1.width"
      ])
  }
}
