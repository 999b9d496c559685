import Budgeting
import Pixels
import RenderTree
import ViewTree

extension Painter {
  /// Paints a node flat, and warps the result onto the surface.
  ///
  /// The canvas is split into tiles, and each has its own flat copy at the resolution of its
  /// nearest corner. So the near side is sharp, the far side is reduced before it is sampled, and
  /// the cost follows the pixels that show.
  @inline(never)
  func paintAsPlane(_ node: borrowing Node, on surface: Surface, by toPixels: Projection) throws {
    guard let toPlane = toPixels.inverse else { return }
    let canvas = surface.canvas
    let landing = toPixels.apply(to: node.extent, within: canvas.clip.rect.outset(by: 1))
    let area = canvas.clip.intersection(PixelRect(covering: landing.outset(by: 1)))
    guard !area.isEmpty else { return }
    let backdrop = node.group?.meetsBackdrop == true ? try PlaneBackdrop(of: canvas, in: area) : nil
    let margin = backdrop == nil ? 0 : PlaneBackdrop.margin
    var tiles = PlaneTiles(
      covering: area, extent: node.extent, toPixels: toPixels, depth: surface.planeDepth)
    while let tile = try tiles.next(budget: canvas.budget) {
      guard let fromFlat = tile.toFlat.inverse else { continue }
      let flat = try surface.plane(
        over: tile.flatArea.outset(x: margin, y: margin),
        projection: Projection(fromFlat).then(toPixels))
      let target = canvas.clipped(to: tile.area)
      if let backdrop {
        try backdrop.paint(on: flat.canvas, for: target, toFlat: toPlane.then(tile.toFlat)) {
          try paintContent(of: node, on: flat, by: tile.toFlat)
        }
      } else {
        try paintContent(of: node, on: flat, by: tile.toFlat)
        target.warp(flat.canvas.bitmap, toSource: toPlane.then(tile.toFlat))
      }
    }
  }
}
