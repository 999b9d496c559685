import ViewTree

package struct SliderLikeness: Likeness {
  private let share: Double
  private let fillColor: Color
  private let trackColor, thumbColor: Color?
  /// iOS 26 has a wider thumb, and a frame that is the alignment rectangle.
  private let isWide: Bool

  package init(
    share: Double, fillColor: Color, trackColor: Color?, thumbColor: Color?, isWide: Bool = false
  ) {
    self.isWide = isWide
    (self.share, self.fillColor, self.trackColor, self.thumbColor) = (
      share.asShare, fillColor, trackColor, thumbColor
    )
  }

  package func dress(_ view: inout View) {
    let insets = isWide ? EdgeInsets() : EdgeInsets(left: 2, bottom: 1, right: 2)
    let size = isWide ? Size(width: 37, height: 24) : Size(width: 27, height: 27)
    view.ownLayout.intrinsicContentSize = .height(isWide ? 34 : 30)
    view.ownLayout.alignmentRectInsets = insets
    var thumb = view.thumb(thumbColor)
    thumb.cornerRadius = size.height / 2
    let line = View.sides("left", "centerY") + ["$0.height == 4"]
    view.add(view.bar("track", trackColor ?? .system("systemFill")), line + View.sides("right"))
    view.add(view.bar("fill", fillColor), line + ["$0.right == \(thumb.item).centerX"])
    // The thumb travels from the left edge to its own width before the right one.
    let start = insets.left - (size.width + insets.left) * share
    let place = "$0.left == \(share.compactDescription) * $1.right\(start.asTerm)"
    view.add(
      thumb,
      [place, "$0.width == \(size.width)", "$0.height == \(size.height)"] + View.sides("centerY"))
  }
}
