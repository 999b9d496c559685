import ViewTree

package struct SwitchLikeness: Likeness {
  private let isOn: Bool
  private let onColor, thumbColor: Color?

  package init(isOn: Bool, onColor: Color?, thumbColor: Color?) {
    (self.isOn, self.onColor, self.thumbColor) = (isOn, onColor, thumbColor)
  }

  package func dress(_ view: inout View) {
    var track = View(frame: Rect(x: 0, y: 0, width: 51, height: 31))
    track.backgroundColor =
      isOn ? onColor ?? .system("systemGreen") : .system("secondarySystemFill")
    track.cornerRadius = 15.5
    var thumb = view.thumb(thumbColor)
    thumb.frame = Rect(x: isOn ? 22 : 2, y: 2, width: 27, height: 27)
    view.subviews += [track, thumb]
    view.ownLayout.intrinsicContentSize = Size(width: 49, height: 31)
    view.ownLayout.alignmentRectInsets = EdgeInsets(right: 2)
  }
}
