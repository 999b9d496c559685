import Pixels
import RenderTree
import ViewTree

/// What lies behind a plane under perspective, for the views in the plane that blend with it.
///
/// It is warped into the flat copy, and only the pixels that painting then changes are warped back.
struct PlaneBackdrop {
  /// How far past a tile its flat copy holds the backdrop, so that sampling never meets its edge.
  static let margin = 3

  private let pixels: Bitmap

  /// Copies an area of the canvas. Its edges repeat, since another thread may be painting beyond
  /// them.
  init(of canvas: Canvas, in area: PixelRect) throws(RenderError) {
    let copy = try canvas.offscreen(area.outset(x: 16, y: 16))
    copy.clipped(to: area).draw(canvas.bitmap)
    copy.bitmap.extendEdges(of: area)
    pixels = copy.bitmap
  }

  /// `toFlat` leads from the target's pixels to the flat copy's, on which `body` paints.
  func paint(on flat: Canvas, for target: Canvas, toFlat: Projection, _ body: () throws -> Void)
    throws
  {
    guard let fromFlat = toFlat.inverse else { return }
    flat.warp(pixels, toSource: fromFlat)
    let changes = try flat.copy()
    try body()
    changes.markDifferences(from: flat.bitmap)

    let touched = try target.offscreen(target.clip)
    let result = try target.offscreen(target.clip)
    touched.warp(changes.bitmap, toSource: toFlat)
    // The result is still blank, so this marks each pixel that a change touches at all.
    touched.markDifferences(from: result.bitmap)
    result.warp(flat.bitmap, toSource: toFlat)
    target.replace(with: result.bitmap, through: touched.bitmap)
  }
}
