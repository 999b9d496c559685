import Pixels
import ViewTree

/// Cuts a group to any path. The group is painted in place, where it can meet its backdrop, and
/// what lay outside the path is put back.
struct PathClip: Effect, Equatable {
  private let eraser: Shape
  private let bounds: Rect

  /// A rectangle is cut as a view's bounds are, which is much quicker.
  static func effect(cuttingTo item: Shape, scroll: Point) -> any Effect {
    let box = item.path.bounds
    if item.path == Path(rect: box) {
      return Clip(Contour(shape: RoundedRect(box.offset(by: -scroll)), isFixed: true))
    }
    var eraser = Shape(path: item.path.applying(Affine(translation: -scroll)), fill: .black)
    (eraser.fillRule, eraser.isAntialiased) = (item.fillRule, item.isAntialiased)
    eraser.blendMode = .destinationOut
    return PathClip(eraser: eraser, bounds: box.offset(by: -scroll))
  }

  var keepsOpaque: Bool { false }

  func viewport(inside outer: Viewport) -> Viewport {
    Clip(Contour(shape: RoundedRect(bounds), isFixed: true)).viewport(inside: outer)
  }

  func extent(around input: Rect) -> Rect { input.intersection(bounds) }

  func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine,
    paintInput: (Surface, Affine) throws -> Void
  ) throws {
    guard let inner = surface.narrowed(to: extent(around: input.extent), by: map) else { return }
    let before = try inner.canvas.copy()
    try paintInput(inner, map)
    let outside = try inner.canvas.offscreen(inner.canvas.clip)
    outside.fill(with: .black)
    try outside.draw(eraser, by: map)
    inner.canvas.replace(with: before.bitmap, through: outside.bitmap)
  }
}
