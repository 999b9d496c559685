import Budgeting
import ViewTree

extension Bitmap {
  /// The same picture in other bounds.
  package func resized(to other: PixelRect) throws(RenderError) -> Bitmap {
    let canvas = Canvas(try Bitmap(other, colorSpace: colorSpace, budget: nil))
    let texture = Texture(
      self, size: bounds.rect.size, toBitmap: Affine(translation: bounds.rect.origin), warnings: [],
      pendingConversion: nil)
    try canvas.draw(texture, in: other.rect, edges: other.rect, by: .identity, style: ImageStyle())
    return canvas.bitmap
  }

  /// The same bitmap over a blurred copy of a part of it, which is enlarged to fill the bounds. The
  /// result is opaque: what the copy leaves open is `matte`, over white.
  package func overBlurredCopy(of part: Rect, mattedOn matte: Color, budget: Budget)
    throws(RenderError) -> Bitmap
  {
    let whole = bounds.rect
    let sigma = 0.025 * max(whole.width, whole.height)
    let blur = Blur(sigma: Size(width: sigma, height: sigma), cutOff: 3)
    let zoom = max(whole.width / part.width, whole.height / part.height)
    let toReduced = Affine(translation: -part.center).then(Affine(scale: zoom))
      .translated(by: whole.center).then(Affine(a: 1 / blur.step.width, d: 1 / blur.step.height))

    let reduced = Canvas(
      try Bitmap(blur.reducedSource(for: whole), colorSpace: colorSpace, budget: budget),
      budget: budget)
    reduced.fill(with: .white)
    reduced.fill(with: matte)
    // The part's own edge pixels reach outwards, so that the blur has no pale rim.
    try reduced.draw(
      Texture(self), in: whole, cutTo: part.outset(by: -1),
      edges: reduced.visibleRect(by: toReduced) ?? whole, by: toReduced, style: ImageStyle())

    let result = Canvas(try Bitmap(bounds, colorSpace: colorSpace, budget: nil), budget: budget)
    try result.draw(reduced.bitmap, blurredBy: blur)
    result.draw(self)
    return result.bitmap
  }
}
