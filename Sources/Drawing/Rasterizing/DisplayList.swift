import Pixels
import RenderTree
import ViewTree
import WorkerThreads

/// A plan with its images decoded, as a flat list of what is painted straight onto the picture.
/// Stills, the bands that stream into an encoder, and the frames of a movie are all painted from one.
package struct DisplayList: Sendable {
  /// Siblings that are painted in one go.
  struct DrawRun: Sendable {
    let nodes: ArraySlice<Node>
    let map: Affine
    let clip: PixelRect

    /// All that it may change.
    let area: PixelRect
    /// Whether a pixel of it may depend on others of the picture.
    let looksAround: Bool
  }

  /// Where a frame differs from the one before. No earlier run is the cause.
  struct Change {
    let firstRun: Int
    let area: PixelRect
  }

  /// The parts that can be painted apart. A tree that reads its backdrop has one, and its runs are
  /// its turns, each of which is shared among the threads.
  package let bands: [PixelRect]
  /// The pixels that it may paint.
  let content: PixelRect
  let painter: Painter
  private(set) var runs: [DrawRun]
  private let takesTurns: Bool

  /// `map` leads from the plan's viewport to the pixels. The whole tree is one run.
  package init(
    _ plan: PlannedTree, textures: [Texture], over content: PixelRect, by map: Affine,
    workers: Workers
  ) {
    self.content = content
    painter = Painter(textures: textures, workers: workers, bandRows: plan.bandRows)
    takesTurns = plan.root?.readsBackdrop == true
    bands = takesTurns || content.isEmpty ? [content] : painter.bands(over: content)
    let whole = plan.root.map {
      DrawRun(nodes: [$0], map: map, clip: content, area: content, looksAround: true)
    }
    runs = whole.map { [$0] } ?? []
  }

  /// Paints all that a bitmap has room for: on all threads if that is the whole, or else on this one.
  package func paint(on bitmap: Bitmap, budget: Budget) throws {
    let canvas = Canvas(bitmap, within: content, budget: budget)
    let workers = canvas.clip == content ? painter.workers(for: content) : painter.workers.alone
    try workers.map(bands) { try paint(runs.indices, on: canvas.clipped(to: $0)) }
  }

  /// Paints some runs, by their positions, within one band.
  func paint(_ indices: some Sequence<Int>, on canvas: Canvas) throws {
    for run in indices.lazy.map({ runs[$0] }) {
      let surface = Surface(canvas.clipped(to: run.clip))
      guard !surface.canvas.clip.isEmpty else { continue }
      if takesTurns {
        try painter.paint(turn: run.nodes, on: surface, by: run.map)
      } else {
        try painter.paint(run.nodes, on: surface, by: run.map)
      }
    }
  }

  /// The same pixels in as many runs as can be, so that two frames can be compared run by run.
  var flattened: DisplayList {
    var list = self
    list.runs = []
    for run in runs { list.add(Array(run.nodes), by: run.map, clip: run.clip) }
    return list
  }

  /// Whether equal runs give equal pixels in both.
  func isLaidOut(like other: DisplayList) -> Bool {
    takesTurns == other.takesTurns && bands == other.bands
      && (!takesTurns || painter.bandRows == other.painter.bandRows)
  }

  /// The changes from the back to the front. Runs that came or went are taken to lie side by side.
  func changes(since old: DisplayList) -> [Change] {
    let comparison = Comparison(old: old.painter.textures, new: painter.textures)
    func damage(from before: DrawRun, to after: DrawRun) -> PixelRect {
      let whole = before.area.union(after.area)
      guard before.map == after.map, before.clip == after.clip else { return whole }
      let box = comparison.damage(from: before.nodes, to: after.nodes)
      return takesTurns && !box.isEmpty ? whole : Self.area(of: box, by: after.map)
    }
    let pairs = zip(old.runs, runs)
    guard old.runs.count != runs.count else {
      let all = pairs.enumerated().map { Change(firstRun: $0, area: damage(from: $1.0, to: $1.1)) }
      return all.filter { !$0.area.isEmpty }
    }
    let head = pairs.prefix { damage(from: $0, to: $1).isEmpty }.count
    let tail = zip(old.runs[head...].reversed(), runs[head...].reversed())
      .prefix { damage(from: $0, to: $1).isEmpty }.count
    let between = old.runs[head...].dropLast(tail) + runs[head...].dropLast(tail)
    return between.map { Change(firstRun: head, area: $0.area) }
  }

  private mutating func add(_ nodes: [Node], by map: Affine, clip: PixelRect) {
    for run in takesTurns ? nodes.turns : nodes.indices.map({ nodes[$0...$0] }) {
      let node = run[run.startIndex]
      if takesTurns == node.readsBackdrop, let (children, inner, cut) = node.opened(by: map) {
        add(children, by: inner, clip: clip.intersection(cut ?? clip))
        continue
      }
      let box = run.reduce(Rect.zero) { $0.union($1.frame) }
      runs.append(
        DrawRun(
          nodes: run, map: map, clip: clip, area: Self.area(of: box, by: map).intersection(clip),
          looksAround: takesTurns || node.group?.meetsBackdrop == true))
    }
  }

  /// The pixels of a box, with room for antialiasing.
  private static func area(of box: Rect, by map: Affine) -> PixelRect {
    box.isEmpty ? .zero : PixelRect(covering: map.apply(to: box).outset(by: 3))
  }
}

extension Node {
  /// The children of a group that does nothing to them but cut them along the grid of pixels.
  fileprivate func opened(by outer: Affine) -> (children: [Node], map: Affine, cut: PixelRect?)? {
    guard let group, let map = placement.affine(inside: outer) else { return nil }
    if group.effects.isEmpty { return (group.children, map, nil) }
    guard let shape = group.clip?.shape, shape.radius == 0, map.keepsAxes,
      case let cut = PixelRect(touching: shape.rect, by: map),
      cut == PixelRect(inside: map.apply(to: shape.rect))
    else { return nil }
    return (group.children, map, cut)
  }
}
