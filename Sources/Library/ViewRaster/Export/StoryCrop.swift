import RenderTree

/// What `cover` keeps of a window. A story may lose the edges of its background to that, but no
/// label, and no image that was placed on it as a sticker.
struct StoryCrop {
  /// Both rectangles are in points, and a little larger than they truly are.
  private let window, kept: Rect
  /// An image must be narrower than this to count as a sticker.
  private let widestSticker: Double

  /// Gives nil if nothing is cut.
  init?(_ framing: Framing) {
    guard let toPoints = framing.toPixels.inverse else { return nil }
    let slack = toPoints.a
    kept = toPoints.apply(to: framing.content.rect).outset(by: slack)
    window = framing.canvas.outset(by: slack / 100)
    widestSticker = framing.canvas.width - slack
    if kept.contains(window) { return nil }
  }

  /// `outer` leads from the node's parent to the window, where `clip` is what its ancestors show.
  func cutsContent(
    of node: Node, by outer: Projection = Projection(.identity), clip: Rect = .everything
  ) -> Bool {
    let map = node.placement.projection.then(outer)
    switch node.content {
    case .glyphs:
      return cuts(map.apply(to: node.extent).intersection(clip).intersection(window))
    case .image(let image):
      let box = map.apply(to: image.edges).intersection(clip)
      return box.width < widestSticker && window.contains(box) && cuts(box)
    case .group(let group):
      // A clip around the whole window must not make an image that hangs over its edge look whole.
      let own = group.clip.map { map.apply(to: $0.shape.rect) }
      let inner = own.flatMap { $0.outset(by: 1).contains(window) ? nil : clip.intersection($0) }
      return group.children.contains { cutsContent(of: $0, by: map, clip: inner ?? clip) }
    default: return false
    }
  }

  private func cuts(_ box: Rect) -> Bool { !box.isEmpty && !kept.contains(box) }
}
