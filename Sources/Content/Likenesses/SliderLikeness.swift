import ViewTree

package struct SliderLikeness: Likeness {
  private let share: Double
  private let fillColor: Color
  private let trackColor, thumbColor: Color?

  package init(share: Double, fillColor: Color, trackColor: Color?, thumbColor: Color?) {
    (self.share, self.fillColor, self.trackColor, self.thumbColor) = (
      share.asShare, fillColor, trackColor, thumbColor
    )
  }

  package func dress(_ view: inout View) {
    view.ownLayout.intrinsicContentSize = .height(30)
    view.ownLayout.alignmentRectInsets = EdgeInsets(left: 2, bottom: 1, right: 2)
    let thumb = view.thumb(thumbColor)
    let line = View.sides("left", "centerY") + ["$0.height == 4"]
    view.add(view.bar("track", trackColor ?? .system("systemFill")), line + View.sides("right"))
    view.add(view.bar("fill", fillColor), line + ["$0.right == \(thumb.item).centerX"])
    // The thumb travels from the left edge to its own width before the right one.
    let place = "$0.left == \(share.compactDescription) * $1.right\((2 - 29 * share).asTerm)"
    view.add(thumb, [place, "$0.width == 27", "$0.height == 27"] + View.sides("centerY"))
  }
}
