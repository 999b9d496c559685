import ViewTree

/// One clip of a context, inside those before it.
final class ClipNode {
  enum Kind {
    case rect(Rect)
    case path(Shape)
    /// The view's alpha cuts.
    case mask(View)
  }

  let kind: Kind
  let outer: ClipNode?
  let depth: Int

  /// Rectangles merge, so only other clips count.
  static let deepest = 100

  init(_ kind: Kind, inside outer: ClipNode?) {
    (self.kind, self.outer, depth) = (kind, outer, (outer?.depth ?? 0) + 1)
  }

  var rect: Rect? { if case .rect(let rect) = kind { rect } else { nil } }

  fileprivate func item(holding items: [Shape]) -> Shape {
    var group = View(drawing: items)
    switch kind {
    case .rect(let rect): return Shape(view: group, clippedTo: Path(rect: rect))
    case .path(var shape):
      shape.view = group
      return shape
    case .mask(let mask):
      group.mask = mask
      return Shape(view: group)
    }
  }
}

/// The items that a context has drawn, in order. Neighbours under one clip share it, so a clip is
/// applied once and not for each call.
struct RecordedDrawing {
  private var finished: [Shape] = []
  /// The clips of the last item from the outermost in, each with its items so far.
  private var open: [(clip: ClipNode, items: [Shape])] = []

  var items: [Shape] {
    var whole = self
    whole.close(to: 0)
    return whole.finished
  }

  mutating func append(_ item: Shape, under clip: ClipNode?) {
    var (shared, missing) = (clip, [ClipNode]())
    while let node = shared, node.depth > open.count || open[node.depth - 1].clip !== node {
      missing.append(node)
      shared = node.outer
    }
    close(to: shared?.depth ?? 0)
    open += missing.reversed().map { ($0, []) }
    appendToInnermost(item)
  }

  private mutating func close(to depth: Int) {
    while open.count > depth {
      let (clip, items) = open.removeLast()
      appendToInnermost(clip.item(holding: items))
    }
  }

  private mutating func appendToInnermost(_ item: Shape) {
    if open.isEmpty { finished.append(item) } else { open[open.count - 1].items.append(item) }
  }
}

extension View {
  /// A view without geometry, which goes on with the drawing that it lies in.
  init(drawing items: [Shape]) {
    self.init()
    drawing = items
  }
}
