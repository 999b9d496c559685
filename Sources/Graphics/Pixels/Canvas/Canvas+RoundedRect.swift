import CPixels
import ViewTree

extension Canvas {
  /// Fills a shape, then draws a border inside its edge.
  package func fill(
    _ shape: RoundedRect, by map: Affine, with color: Color, border: Color = .clear,
    borderWidth: Double = 0
  ) throws(RenderError) {
    let hasBorder = borderWidth > 0 && border.alpha > 0
    guard color.alpha > 0 || hasBorder else { return }
    let area = pixels(touching: shape.rect, by: map)
    guard !area.isEmpty else { return }
    let solid =
      area.area < 4096
      ? .zero
      : solidPixels(of: shape.inset(by: hasBorder ? borderWidth : 0), by: map).intersection(area)
    if color.alpha > 0, !solid.isEmpty { clipped(to: solid).fill(with: color) }

    if var paint = RoundedRectPaint(shape, by: map, borderWidth: hasBorder ? borderWidth : 0) {
      paint.fill = color.pixel(in: colorSpace)
      paint.border = hasBorder ? border.pixel(in: colorSpace) : 0
      if solid.isEmpty { return pixels_rounded_rect(bitmap.area(area), &paint) }
      for part in area.subtracting(solid) { pixels_rounded_rect(bitmap.area(part), &paint) }
      return
    }
    let outline = shape.path
    var ring = Shape(path: outline, fill: border)
    ring.path.segments += shape.inset(by: borderWidth).path.segments
    ring.fillRule = .evenOdd
    for part in area.subtracting(solid) {
      if color.alpha > 0 { try clipped(to: part).draw(Shape(path: outline, fill: color), by: map) }
      if hasBorder { try clipped(to: part).draw(ring, by: map) }
    }
  }

  /// Puts a bitmap in place of what lies within a shape, as far as the bitmap reaches.
  package func replace(_ shape: RoundedRect, by map: Affine, with source: Bitmap)
    throws(RenderError)
  {
    let area = pixels(touching: shape.rect, by: map)
    let coverage = try offscreen(area)
    try coverage.fill(shape, by: map, with: .black)
    clipped(to: area.intersection(source.bounds)).replace(with: source, through: coverage.bitmap)
  }

  /// Erases what lies outside a shape.
  package func mask(with shape: RoundedRect, by map: Affine) throws(RenderError) {
    for part in clip.subtracting(solidPixels(of: shape, by: map)) {
      if var paint = RoundedRectPaint(shape, by: map, borderWidth: 0) {
        paint.masks = true
        pixels_rounded_rect(bitmap.area(part), &paint)
      } else {
        let coverage = try offscreen(part)
        try coverage.draw(Shape(path: shape.path, fill: .black), by: map)
        clipped(to: part).mask(with: coverage.bitmap)
      }
    }
  }

  /// A rectangle of pixels that a shape covers wholly; often not the largest, and empty for a
  /// turned shape.
  package func solidPixels(of shape: RoundedRect, by map: Affine) -> PixelRect {
    guard map.keepsAxes, !shape.rect.isEmpty else { return .zero }
    let box = map.apply(to: shape.rect)
    if shape.radius == 0 { return PixelRect(inside: box) }
    return shape.interior.isEmpty
      ? .zero : PixelRect(inside: map.apply(to: shape.interior).outset(by: -1))
  }
}

extension RoundedRectPaint {
  /// Past this many pixels, single precision would move an edge visibly.
  private static let longestSide: Double = 32_768

  /// Gives nil for what only the general rasterizer can draw.
  fileprivate init?(_ shape: RoundedRect, by map: Affine, borderWidth: Double) {
    let stretch = map.stretch
    guard shape.curve == .circular, shape.corners == .all,
      map.keepsCircles || (map.keepsAxes && shape.radius == 0 && borderWidth == 0),
      shape.rect.width * stretch.width < Self.longestSide,
      shape.rect.height * stretch.height < Self.longestSide, let inverse = map.inverse
    else { return nil }
    let toShape = inverse.translated(by: -shape.rect.center).then(
      Affine(a: stretch.width, d: stretch.height))
    self.init(
      toShape: PixelMap(toShape), halfWidth: Float(shape.rect.width * stretch.width / 2),
      halfHeight: Float(shape.rect.height * stretch.height / 2),
      radius: Float(shape.radius * stretch.width),
      borderWidth: Float(borderWidth * stretch.width), fill: 0, border: 0, masks: false)
  }
}
