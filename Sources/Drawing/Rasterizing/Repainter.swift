import Budgeting
import Pixels
import RenderTree
import ViewTree
import WorkerThreads

/// Paints one picture again and again, and each time only what has changed.
///
/// Every pixel is the one that `Plan.paint` gives, since the same nodes are painted in the same
/// bands. Each band keeps what lies under its lowest change, so a backdrop is not painted again.
package final class Repainter {
  /// What the last plan painted.
  package let picture: Bitmap
  private let bases: Bitmap
  private let scratch: Bitmap
  private let content: PixelRect
  private var last: Sheet?
  /// For each band, how many of the strokes that touch it `bases` holds.
  private var baseCounts: [Int] = []

  /// `content` is the part of `bounds` that plans may paint.
  package init(_ bounds: PixelRect, content: PixelRect, colorSpace: Color.Space, budget: Budget)
    throws(RenderError)
  {
    picture = try Bitmap(bounds, colorSpace: colorSpace, budget: nil)
    bases = try Bitmap(bounds, colorSpace: colorSpace, budget: budget)
    scratch = try Bitmap(bounds, colorSpace: colorSpace, budget: budget)
    self.content = content
  }

  /// Gives a box around all pixels that have changed. A nil plan paints nothing.
  package func paint(_ plan: Plan?, by map: Affine, textures: [Texture], workers: Workers) throws
    -> PixelRect
  {
    let painter = Painter(textures: textures, workers: workers, bandRows: plan?.bandRows ?? .max)
    let sheet = Sheet(plan?.root, over: content, by: map, painter: painter)
    let comparable = last.take().flatMap { $0.isLaidOut(like: sheet) ? $0 : nil }
    if comparable == nil { baseCounts = sheet.bands.map { _ in 0 } }
    let changes = comparable.map(sheet.changes) ?? [Sheet.Change(firstStroke: 0, area: content)]
    let repairs = sheet.bands.indices.compactMap { repair(ofBand: $0, in: sheet, after: changes) }
    let layers = Layers(picture: picture, bases: bases, scratch: scratch, content: content)
    try workers.map(repairs) { try $0.run(on: layers, of: sheet) }
    last = sheet
    return repairs.reduce(.zero) { $0.union($1.damage) }
  }

  /// Nil for a band in which nothing has changed.
  private func repair(ofBand index: Int, in sheet: Sheet, after changes: [Sheet.Change]) -> Repair?
  {
    let band = sheet.bands[index]
    let own = changes.filter { !$0.area.intersection(band).isEmpty }
    guard let firstChanged = own.first?.firstStroke else { return nil }
    let touching = sheet.strokes.indices.filter {
      !sheet.strokes[$0].area.intersection(band).isEmpty
    }
    let steady = touching.partitionPoint { $0 < firstChanged }
    let kept = baseCounts[index] <= steady ? baseCounts[index] : 0
    baseCounts[index] = steady
    let looksAround = touching[steady...].contains { sheet.strokes[$0].looksAround }
    let damage =
      looksAround ? band : own.reduce(PixelRect.zero) { $0.union($1.area) }.intersection(band)
    return Repair(
      band: band, damage: damage, keepsBase: kept > 0, ontoBase: Array(touching[kept..<steady]),
      overBase: touching[steady...].filter { !sheet.strokes[$0].area.intersection(damage).isEmpty })
  }
}

private struct Layers: Sendable {
  let picture, bases, scratch: Bitmap
  let content: PixelRect
}

/// The work on one band. Strokes are named by their positions.
private struct Repair: Sendable {
  let band, damage: PixelRect
  let keepsBase: Bool
  let ontoBase, overBase: [Int]

  /// Strokes always paint the band's whole width, since kernels round from the start of a row. So
  /// they go on a scratch bitmap, of which only the damage is right and is taken.
  func run(on layers: Layers, of sheet: Sheet) throws {
    func paint(_ strokes: [Int], on bitmap: Bitmap) throws {
      let canvas = Canvas(bitmap, within: layers.content, budget: sheet.painter.workers.budget)
      for index in strokes { try sheet.paint(sheet.strokes[index], on: canvas.clipped(to: band)) }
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
