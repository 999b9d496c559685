import ViewTree

package struct SwitchLikeness: Likeness {
  private let isOn: Bool
  private let onColor, thumbColor: Color?

  /// iOS 26 has a wider track and thumb.
  private let isWide: Bool

  package init(isOn: Bool, onColor: Color?, thumbColor: Color?, isWide: Bool = false) {
    (self.isOn, self.onColor, self.thumbColor, self.isWide) = (isOn, onColor, thumbColor, isWide)
  }

  package func dress(_ view: inout View) {
    let size = isWide ? Size(width: 63, height: 28) : Size(width: 51, height: 31)
    var track = View(frame: Rect(size: size))
    track.backgroundColor =
      isOn ? onColor ?? .system("systemGreen") : .system("secondarySystemFill")
    track.cornerRadius = size.height / 2
    var thumb = view.thumb(thumbColor)
    let width: Double = isWide ? 37 : 27
    thumb.frame = Rect(
      x: isOn ? size.width - width - 2 : 2, y: 2, width: width, height: size.height - 4)
    thumb.cornerRadius = thumb.frame.height / 2
    view.subviews += [track, thumb]
    view.ownLayout.intrinsicContentSize = Size(width: size.width - 2, height: size.height)
    view.ownLayout.alignmentRectInsets = EdgeInsets(right: 2)
  }
}
