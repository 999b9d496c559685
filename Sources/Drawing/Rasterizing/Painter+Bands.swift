import Pixels
import RenderTree
import ViewTree
import WorkerThreads

extension Painter {
  /// Fewer pixels than this are painted sooner than another thread would start.
  private static let leastSharedArea: Double = 30_000

  /// Paints bands of an area in parallel. They never depend on the number of threads.
  func paintInBands(
    _ nodes: ArraySlice<Node>, over area: PixelRect, on surface: Surface, by map: Affine
  )
    throws
  {
    guard !area.isEmpty else { return }
    let count = area.height / bandRows
    let even = max(1, count - count % 2)
    let bands = area.bands(ofHeight: (area.height + even - 1) / even)
    let threads =
      area.area < Self.leastSharedArea ? Workers(count: 1, budget: workers.budget) : workers
    try threads.map(bands) { try paint(nodes, on: surface.clipped(to: $0), by: map) }
  }

  /// A node that reads its backdrop has to wait for all that lies under it, in every band. The
  /// runs of nodes between two such are painted in parallel.
  @inline(never)
  func paintInTurns(_ nodes: [Node], on surface: Surface, by map: Affine) throws {
    var rest = nodes[...]
    while !rest.isEmpty {
      let run = rest.prefix { !$0.readsBackdrop }
      if !run.isEmpty {
        // Bands keep the whole width, since kernels round from the start of a row.
        var area = surface.canvas.clip
        let rows = PixelRect(touching: run.reduce(.zero) { $0.union($1.frame) }, by: map)
        area.minY = max(area.minY, rows.minY - 2)
        area.maxY = min(area.maxY, rows.maxY + 2)
        try paintInBands(run, over: area, on: surface, by: map)
      }
      try paint(rest.dropFirst(run.count).prefix(1), on: surface, by: map)
      rest = rest.dropFirst(run.count + 1)
    }
  }
}
