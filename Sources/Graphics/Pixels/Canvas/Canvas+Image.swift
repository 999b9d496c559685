import CPixels
import ViewTree

/// How an image's pixels are coloured and sampled.
package struct ImageStyle: Equatable, Sendable {
  /// A colour that replaces the image's own, keeping its alpha.
  package var tint: Color?
  package var alpha: Double
  package var filter: MagnificationFilter

  /// Makes a style; by default the image is drawn as it is.
  package init(tint: Color? = nil, alpha: Double = 1, filter: MagnificationFilter = .linear) {
    self.tint = tint
    self.alpha = alpha
    self.filter = filter
  }
}

extension Canvas {
  /// Draws an image over `frame`, with its antialiased edge at `edges`. Both are in the coordinates
  /// that `map` leads from. Nothing is read outside `crop`, which is in the image's pixels.
  package func draw(
    _ texture: Texture, in frame: Rect, cutTo crop: Rect? = nil, edges: Rect, by map: Affine,
    style: ImageStyle
  )
    throws(RenderError)
  {
    let area = pixels(touching: edges, by: map)
    let toBase = Affine(from: frame, to: Rect(size: texture.size)).then(texture.toBitmap)
    guard !area.isEmpty, let stretch = toBase.inverse?.then(map).stretch else { return }
    let x = Texture.halvings(forScale: stretch.width)
    let y = Texture.halvings(forScale: stretch.height)
    let level = try texture.level(x: x, y: y)
    let read = crop.map { texture.pixels(within: $0, x: x, y: y) } ?? level.bounds
    let toLevel = toBase.then(Affine(a: 1 / Double(1 << x), d: 1 / Double(1 << y)))
      .translated(by: -read.rect.origin)
    let box = Size(
      width: 1 / (stretch.width * Double(1 << x)), height: 1 / (stretch.height * Double(1 << y)))
    guard let fromPixels = map.inverse else { return }
    let conversion = style.tint == nil ? texture.conversion(to: colorSpace) : nil
    let target = conversion == nil ? self : try offscreen(area)
    target.sample(
      level.area(read), toSource: fromPixels.then(toLevel), edges: toLevel.apply(to: edges),
      box: box, over: area, style: conversion == nil ? style : ImageStyle(filter: style.filter))
    withExtendedLifetime(level) {}
    guard let conversion else { return }
    conversion.apply(to: target.bitmap.area(), isOpaque: target.bitmap.isOpaque)
    draw(target.bitmap, alpha: style.alpha)
  }

  /// Fills the clip from a bitmap that is smaller by `stretch`, moved by `offset`. Its edge pixels
  /// reach outwards.
  package func draw(
    enlarging source: Bitmap, by stretch: Size, offset: Point = .zero,
    style: ImageStyle = ImageStyle()
  ) {
    let toSource = Affine(translation: -offset).then(
      Affine(a: 1 / stretch.width, d: 1 / stretch.height))
    sample(
      source.area(), toSource: toSource.translated(by: -source.bounds.rect.origin),
      edges: .everything, box: Size(width: 1, height: 1), over: clip, style: style)
    withExtendedLifetime(source) {}
  }

  private func sample(
    _ source: PixelArea, toSource: Affine, edges: Rect, box: Size, over area: PixelRect,
    style: ImageStyle
  ) {
    // A box only just wider than a pixel is not worth a third tap.
    func width(_ length: Double) -> Float { length > 1.02 ? Float(min(length, 2)) : 1 }
    var sampling = Sampling(
      toSource: PixelMap(toSource), left: edges.minX, top: edges.minY, right: edges.maxX,
      bottom: edges.maxY, boxWidth: width(box.width), boxHeight: width(box.height),
      isNearest: style.filter == .nearest && max(box.width, box.height) < 1.001,
      isTinted: style.tint != nil,
      tint: style.tint?.pixel(in: colorSpace) ?? 0, alpha: style.alpha.level)
    pixels_sample(bitmap.area(area), source, &sampling)
  }
}
