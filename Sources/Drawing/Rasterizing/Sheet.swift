import Pixels
import RenderTree
import ViewTree

/// A planned tree as a flat list of what is painted straight onto the picture, so that two frames
/// can be compared.
struct Sheet: Sendable {
  /// Siblings that are painted in one go.
  struct Stroke: Sendable {
    let nodes: ArraySlice<Node>
    let map: Affine
    let clip: PixelRect

    /// All that it may change.
    let area: PixelRect
    /// Whether a pixel of it may depend on others of the picture.
    let looksAround: Bool
  }

  /// Where a frame differs from the one before. No earlier stroke is the cause.
  struct Change {
    let firstStroke: Int
    let area: PixelRect
  }

  let painter: Painter
  /// A tree that reads its backdrop has one band, and its strokes are its turns.
  let bands: [PixelRect]
  private(set) var strokes: [Stroke] = []
  private let takesTurns: Bool

  init(_ root: Node?, over content: PixelRect, by map: Affine, painter: Painter) {
    self.painter = painter
    takesTurns = root?.readsBackdrop == true
    bands = takesTurns ? [content] : painter.bands(over: content)
    if let root { add([root], by: map, clip: content) }
  }

  func paint(_ stroke: Stroke, on canvas: Canvas) throws {
    let surface = Surface(canvas.clipped(to: stroke.clip))
    guard !surface.canvas.clip.isEmpty else { return }
    guard takesTurns else { return try painter.paint(stroke.nodes, on: surface, by: stroke.map) }
    try painter.paint(turn: stroke.nodes, on: surface, by: stroke.map)
  }

  /// Whether equal strokes give equal pixels in both.
  func isLaidOut(like other: Sheet) -> Bool {
    takesTurns == other.takesTurns && bands == other.bands
      && (!takesTurns || painter.bandRows == other.painter.bandRows)
  }

  /// From the back to the front. Strokes that came or went are taken to lie in one run.
  func changes(since old: Sheet) -> [Change] {
    let comparison = Comparison(old: old.painter.textures, new: painter.textures)
    func damage(from before: Stroke, to after: Stroke) -> PixelRect {
      let whole = before.area.union(after.area)
      guard before.map == after.map, before.clip == after.clip else { return whole }
      let box = comparison.damage(from: before.nodes, to: after.nodes)
      return takesTurns && !box.isEmpty ? whole : Self.area(of: box, by: after.map)
    }
    let pairs = zip(old.strokes, strokes)
    guard old.strokes.count != strokes.count else {
      let all = pairs.enumerated().map {
        Change(firstStroke: $0, area: damage(from: $1.0, to: $1.1))
      }
      return all.filter { !$0.area.isEmpty }
    }
    let head = pairs.prefix { damage(from: $0, to: $1).isEmpty }.count
    let tail = zip(old.strokes[head...].reversed(), strokes[head...].reversed())
      .prefix { damage(from: $0, to: $1).isEmpty }.count
    let between = old.strokes[head...].dropLast(tail) + strokes[head...].dropLast(tail)
    return between.map { Change(firstStroke: head, area: $0.area) }
  }

  private mutating func add(_ nodes: [Node], by map: Affine, clip: PixelRect) {
    let runs = takesTurns ? nodes.turns : nodes.indices.map { nodes[$0...$0] }
    for run in runs {
      let node = run[run.startIndex]
      if takesTurns == node.readsBackdrop, let (children, inner, cut) = node.opened(by: map) {
        add(children, by: inner, clip: clip.intersection(cut ?? clip))
        continue
      }
      let box = run.reduce(Rect.zero) { $0.union($1.frame) }
      strokes.append(
        Stroke(
          nodes: run, map: map, clip: clip, area: Self.area(of: box, by: map).intersection(clip),
          looksAround: takesTurns || node.group?.meetsBackdrop == true))
    }
  }

  /// With room for antialiasing.
  private static func area(of box: Rect, by map: Affine) -> PixelRect {
    box.isEmpty ? .zero : PixelRect(covering: map.apply(to: box).outset(by: 3))
  }
}

extension Node {
  /// The children of a group that does nothing to them but cut them along the grid of pixels.
  fileprivate func opened(by outer: Affine) -> (children: [Node], map: Affine, cut: PixelRect?)? {
    guard let group, let map = placement.affine(inside: outer) else { return nil }
    if group.effects.isEmpty { return (group.children, map, nil) }
    guard group.effects.count == 1, let shape = (group.effects[0] as? Clip)?.contour.shape,
      shape.radius == 0, map.keepsAxes, case let cut = PixelRect(touching: shape.rect, by: map),
      cut == PixelRect(inside: map.apply(to: shape.rect))
    else { return nil }
    return (group.children, map, cut)
  }
}
