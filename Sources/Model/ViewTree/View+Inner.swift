// A view holds others as its mask, in its drawing, and as its subviews. Each has a step of a
// `ViewPath`.
extension View {
  /// The views in the drawing.
  package var drawnViews: [(step: Int, view: View)] {
    let items = drawing
    return items.indices.filter { items[$0].hasView }.compactMap { index in
      items[index].view.map { (ViewPath.step(ofDrawn: index), $0) }
    }
  }

  /// The steps to all views that it holds.
  package var innerSteps: [Int] {
    (mask == nil ? [] : [ViewPath.mask]) + drawnViews.map(\.step) + subviews.indices
  }

  /// Lends a view that it holds.
  package mutating func change<Failure>(at step: Int, _ body: (inout View) throws(Failure) -> Void)
    throws(Failure)
  {
    guard step < 0 else { return try body(&subviews[step]) }
    let index = ViewPath.step(ofDrawn: step)
    guard var inner = step == ViewPath.mask ? mask : drawing[index].view else { return }
    try body(&inner)
    if step == ViewPath.mask { mask = inner } else { drawing[index].view = inner }
  }
}
