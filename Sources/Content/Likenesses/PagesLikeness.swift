import ViewTree

package struct PagesLikeness: Likeness {
  /// It had no room at its sides before iOS 14.
  package var isPadded = true
  private let count, current: Int
  private let color, currentColor: Color?

  /// More pages than a screen has room for are left out, as on iOS.
  package init(count: Int, current: Int, color: Color?, currentColor: Color?) {
    (self.count, self.current, self.color, self.currentColor) = (
      count.clamped(to: 0...20), current, color, currentColor
    )
  }

  package func dress(_ view: inout View) {
    var dots = View(id: view.part("dots"))
    dots.ownLayout.stack = Stack(spacing: 9)
    dots.subviews = (0..<count).map { index in
      var dot = View(
        backgroundColor: index == current
          ? currentColor ?? .white : color ?? Color(hex: 0xFFFFFF, alpha: 0.4))
      dot.cornerRadius = 3.5
      dot.ownLayout.intrinsicContentSize = Size(width: 7, height: 7)
      return dot
    }
    view.add(dots, View.sides("centerX", "centerY"))
    view.ownLayout.intrinsicContentSize = Size(
      width: Double(max(7, 16 * count - 9)) + (isPadded ? 83.5 : 0), height: isPadded ? 26 : 37)
  }
}
