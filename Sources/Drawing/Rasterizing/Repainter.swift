import Budgeting
import Pixels
import ViewTree

/// Paints one picture again and again, and each time only what has changed.
///
/// Every pixel is the one that a still has, since the same nodes are painted in the same bands. Each
/// band keeps what lies under its lowest change, so a backdrop is not painted again.
package final class Repainter {
  /// What the last list painted.
  package var picture: Bitmap { layers.picture }
  private let layers: Layers
  private var last: DisplayList?
  /// For each band, how many of the runs that touch it `layers.bases` holds.
  private var baseCounts: [Int] = []

  package init(_ bounds: PixelRect, colorSpace: Color.Space, budget: Budget) throws(RenderError) {
    layers = Layers(
      picture: try Bitmap(bounds, colorSpace: colorSpace, budget: nil),
      bases: try Bitmap(bounds, colorSpace: colorSpace, budget: budget),
      scratch: try Bitmap(bounds, colorSpace: colorSpace, budget: budget))
  }

  /// Gives a box around all pixels that have changed.
  package func paint(_ frame: DisplayList) throws -> PixelRect {
    let list = frame.flattened
    let comparable = last.take().flatMap { $0.isLaidOut(like: list) ? $0 : nil }
    if comparable == nil { baseCounts = list.bands.map { _ in 0 } }
    let changes = comparable.map(list.changes) ?? [.init(firstRun: 0, area: list.content)]
    let repairs = list.bands.indices.compactMap { repair(ofBand: $0, in: list, after: changes) }
    try list.painter.workers.map(repairs) { [layers] in try $0.run(on: layers, of: list) }
    last = list
    return repairs.reduce(.zero) { $0.union($1.damage) }
  }

  /// Gives nil for a band in which nothing has changed.
  private func repair(ofBand index: Int, in list: DisplayList, after changes: [DisplayList.Change])
    -> Repair?
  {
    let band = list.bands[index]
    let own = changes.filter { !$0.area.intersection(band).isEmpty }
    guard let firstChanged = own.first?.firstRun else { return nil }
    let touching = list.runs.indices.filter { !list.runs[$0].area.intersection(band).isEmpty }
    let steady = touching.partitionPoint { $0 < firstChanged }
    let kept = baseCounts[index] <= steady ? baseCounts[index] : 0
    baseCounts[index] = steady
    let looksAround = touching[steady...].contains { list.runs[$0].looksAround }
    let damage =
      looksAround ? band : own.reduce(PixelRect.zero) { $0.union($1.area) }.intersection(band)
    return Repair(
      band: band, damage: damage, keepsBase: kept > 0, ontoBase: Array(touching[kept..<steady]),
      overBase: touching[steady...].filter { !list.runs[$0].area.intersection(damage).isEmpty })
  }
}

private struct Layers: Sendable {
  let picture, bases, scratch: Bitmap
}

/// The work on one band. Runs are named by their positions.
private struct Repair: Sendable {
  let band, damage: PixelRect
  let keepsBase: Bool
  let ontoBase, overBase: [Int]

  /// Runs always paint the band's whole width, since kernels round from the start of a row. So they
  /// go on a scratch bitmap, of which only the damage is right and is taken.
  func run(on layers: Layers, of list: DisplayList) throws {
    func paint(_ runs: [Int], on bitmap: Bitmap) throws {
      let canvas = Canvas(bitmap, within: list.content, budget: list.painter.workers.budget)
      try list.paint(runs, on: canvas.clipped(to: band))
    }
    let target = damage == band ? layers.picture : layers.scratch
    if keepsBase || !ontoBase.isEmpty {
      if !keepsBase { layers.bases.clear(band) }
      try paint(ontoBase, on: layers.bases)
      target.copy(damage, from: layers.bases)
    } else {
      target.clear(damage)
    }
    try paint(overBase, on: target)
    if damage != band { layers.picture.copy(damage, from: target) }
  }
}
