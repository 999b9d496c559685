import ViewTree

package struct SpinnerLikeness: Likeness {
  private let side: Double
  /// A spinner that is stopped and hidden has no colour.
  private let color: Color?

  package init(isLarge: Bool, color: Color?) { (side, self.color) = (isLarge ? 37 : 20, color) }

  package func dress(_ view: inout View) {
    let size = Size(width: side, height: side)
    view.ownLayout.intrinsicContentSize = size
    guard let color else { return }
    let directions: [(Double, Double)] = [
      (0, -1), (0.7, -0.7), (1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7),
    ]
    let spokes = directions.map { x, y in
      let ends = [0.22, 0.43].map { reach in
        [x, y].map { (side * (0.5 + reach * $0)).rounded(places: 1).compactDescription }
      }
      return "M" + ends.map { $0.joined(separator: " ") }.joined(separator: " L")
    }
    view.add(
      .sign(
        spokes.joined(separator: " "), id: view.part("spokes"), size: size, color: color,
        width: (side / 8).rounded()),
      View.sides("centerX", "centerY"))
  }
}
