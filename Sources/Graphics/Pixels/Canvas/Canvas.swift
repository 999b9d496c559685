import Budgeting
import CPixels
import ViewTree

/// A bitmap to draw on, and the pixels of it that may change. Every map passed to it leads to the
/// bitmap's pixels.
package struct Canvas: Sendable {
  package let bitmap: Bitmap
  /// The part of the bitmap that the picture has, without any margin.
  package let bounds: PixelRect
  /// The pixels that may change.
  package private(set) var clip: PixelRect
  /// What painting and offscreen canvases are charged to.
  package let budget: Budget

  package init(_ bitmap: Bitmap, within area: PixelRect? = nil, budget: Budget = .unlimited) {
    self.bitmap = bitmap
    self.budget = budget
    bounds = bitmap.bounds.intersection(area ?? bitmap.bounds)
    clip = bounds
  }

  var colorSpace: Color.Space { bitmap.colorSpace }

  /// The same canvas, with fewer pixels that may change.
  package func clipped(to area: PixelRect) -> Canvas {
    var canvas = self
    canvas.clip = clip.intersection(area)
    return canvas
  }

  /// The pixels of the clip that painting a rectangle may change.
  package func pixels(touching rect: Rect, by map: Affine) -> PixelRect {
    clip.intersection(PixelRect(touching: rect, by: map))
  }

  /// What can reach the clip, in the coordinates that `map` leads from.
  package func visibleRect(by map: Affine) -> Rect? {
    map.inverse?.apply(to: clip.rect.outset(by: 1))
  }

  /// A transparent canvas over an area of the same coordinates.
  package func offscreen(_ area: PixelRect) throws(RenderError) -> Canvas {
    let bitmap = try Bitmap(area, colorSpace: colorSpace, budget: budget)
    // Each pixel is cleared, filtered and laid down again.
    try budget.spend(2000 + 11 * area.area, on: .painting)
    return Canvas(bitmap, within: area, budget: budget)
  }

  /// An offscreen canvas with the pixels of the clip.
  package func copy() throws(RenderError) -> Canvas {
    let copy = try offscreen(clip)
    copy.draw(bitmap)
    return copy
  }

  /// Lays a colour over all of the clip.
  package func fill(with color: Color) {
    pixels_fill(bitmap.area(clip), color.pixel(in: colorSpace))
  }

  package func draw(_ source: Bitmap, alpha: Double = 1) {
    let area = clip.intersection(source.bounds)
    pixels_over(bitmap.area(area), source.area(area), alpha.level)
  }

  package func blend(_ source: Bitmap, mode: View.BlendMode, alpha: Double = 1) {
    guard mode != .normal else { return draw(source, alpha: alpha) }
    let area = clip.intersection(source.bounds)
    // The kernel lists the modes in the same order.
    let kind = BlendKind(rawValue: UInt8(View.BlendMode.allCases.prefix { $0 != mode }.count))
    pixels_blend(bitmap.area(area), source.area(area), kind, Float(alpha))
  }

  /// Leaves opaque black where a bitmap that covers the clip differs, and nothing elsewhere.
  package func markDifferences(from other: Bitmap) {
    pixels_mark_differences(bitmap.area(clip), other.area(clip))
  }

  /// Multiplies by the alpha or the luminance of a bitmap that covers the clip.
  package func mask(with mask: Bitmap, mode: View.MaskMode = .alpha) {
    let byLuminance = mode == .luminance || mode == .invertedLuminance
    pixels_mask(bitmap.area(clip), mask.area(clip), byLuminance, mode.isInverted)
  }

  /// Puts `source` in place of what is there, as far as the alpha of `mask` says. Both cover the
  /// clip.
  package func replace(with source: Bitmap, through mask: Bitmap) {
    pixels_mix(bitmap.area(clip), source.area(clip), mask.area(clip))
  }

  /// Draws a bitmap under perspective. `toSource` leads from this canvas to the coordinates of its
  /// bounds.
  package func warp(_ source: Bitmap, toSource: Projection) {
    let m = toSource.then(Affine(translation: -source.bounds.rect.origin))
    pixels_warp(
      bitmap.area(clip), source.area(), [m.x, m.y, m.one].flatMap { [$0.x, $0.y, $0.z] })
  }
}
