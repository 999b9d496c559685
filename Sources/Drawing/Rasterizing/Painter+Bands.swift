import Pixels
import RenderTree
import ViewTree
import WorkerThreads

extension Painter {
  /// Fewer pixels than this are painted sooner than another thread would start.
  private static let leastSharedArea: Double = 30_000

  func bands(over area: PixelRect) -> [PixelRect] { area.evenBands(ofAtLeast: bandRows) }

  func workers(for area: PixelRect) -> Workers {
    area.area < Self.leastSharedArea ? workers.alone : workers
  }

  @inline(never)
  func paintInTurns(_ nodes: [Node], on surface: Surface, by map: Affine) throws {
    for turn in nodes.turns { try paint(turn: turn, on: surface, by: map) }
  }

  func paint(turn: ArraySlice<Node>, on surface: Surface, by map: Affine) throws {
    guard turn.first?.readsBackdrop == false else { return try paint(turn, on: surface, by: map) }
    // Bands keep the whole width, since kernels round from the start of a row.
    var area = surface.canvas.clip
    let rows = PixelRect(touching: turn.reduce(.zero) { $0.union($1.frame) }, by: map)
    area.minY = max(area.minY, rows.minY - 2)
    area.maxY = min(area.maxY, rows.maxY + 2)
    try workers(for: area).map(bands(over: area)) {
      try paint(turn, on: surface.clipped(to: $0), by: map)
    }
  }
}

extension PixelRect {
  /// Bands never depend on the number of threads.
  func evenBands(ofAtLeast rows: Int) -> [PixelRect] {
    guard !isEmpty else { return [] }
    let count = height / rows
    let even = max(1, count - count % 2)
    return bands(ofHeight: (height + even - 1) / even)
  }
}

extension [Node] {
  /// A node that reads its backdrop has to wait for all that lies under it, in every band. So it is
  /// a turn of its own, and so is each run of nodes between two such.
  var turns: [ArraySlice<Node>] {
    var turns: [ArraySlice<Node>] = []
    var rest = self[...]
    while !rest.isEmpty {
      let count = Swift.max(1, rest.prefix { !$0.readsBackdrop }.count)
      turns.append(rest.prefix(count))
      rest = rest.dropFirst(count)
    }
    return turns
  }
}
