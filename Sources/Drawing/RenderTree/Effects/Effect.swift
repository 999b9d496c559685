import Pixels
import ViewTree

/// Something that is done to a group as a whole. It knows its extent, and how to apply itself.
///
/// An effect either paints around its input, on the same surface, or isolates it and finishes its
/// layer.
package protocol Effect: Sendable {
  /// Whether it needs its input on a layer of its own.
  var isolates: Bool { get }
  /// Whether it needs what was painted before its group, on the very surface that the group is laid
  /// on.
  var meetsBackdrop: Bool { get }
  /// Whether the blend modes in its input see nothing outside it.
  var enclosesBlends: Bool { get }
  /// Whether it reads what was painted before its group, also around its own pixels.
  var readsBackdrop: Bool { get }
  /// Whether paint from one place can show in another, so that no edge of its input may be moved.
  var movesPaint: Bool { get }
  /// Whether it blurs along the axes of the canvas.
  var blurs: Bool { get }
  /// Whether all that it does is to make each pixel more transparent, or not.
  var onlyScalesAlpha: Bool { get }
  /// Whether what is opaque in its input stays so, wherever it shows at all.
  var keepsOpaque: Bool { get }
  /// The outline that it cuts to, if it is a clip.
  var clip: Contour? { get }
  /// The opacity that it applies, if that is the same everywhere.
  var fade: Double? { get }
  /// A tree whose alpha it needs, in the group's coordinates.
  var stencil: Node? { get set }

  /// Whether another effect does the same, given the same stencil.
  func matches(_ other: any Effect) -> Bool
  /// What of its input can affect a pixel.
  func viewport(inside outer: Viewport) -> Viewport
  /// All that is painted, given all that its input paints.
  func extent(around input: Rect) -> Rect
  /// How many rows away from a pixel it may have to look.
  func reach(around input: Rect, through viewport: Viewport) -> Double

  /// Applies an effect that does not isolate. `paintInput` paints what it is applied to.
  func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine,
    paintInput: (Surface, Affine) throws -> Void) throws
  /// Applies an effect that isolates. `stencil` is painted, and covers the layer.
  func finish(_ layer: inout Layer, stencil: Bitmap?) throws(RenderError)
}

/// What an effect knows of the nodes that it is applied to.
package struct EffectInput: Sendable {
  /// All that they paint.
  let extent: Rect
  /// Whether they blend with what was painted before them, and so cannot be painted offscreen.
  let meetsBackdrop: Bool
  /// Whether they filter what was painted before them.
  let readsBackdrop: Bool
}

/// The pixels of an isolated group, and how they are laid on what is behind them.
package struct Layer {
  let canvas: Canvas
  var alpha: Double = 1
  var blendMode = View.BlendMode.normal
  /// Where a mode acts that would otherwise erase all that the group does not paint.
  var coverage: Bitmap?

  /// Takes a canvas that the group's input has been painted on.
  package init(_ canvas: Canvas) { self.canvas = canvas }

  /// Lays the group on a canvas of the same coordinates.
  package func draw(on target: Canvas) throws(RenderError) {
    guard let coverage else { return target.blend(canvas.bitmap, mode: blendMode, alpha: alpha) }
    let area = target.clipped(to: canvas.clip)
    let outside = try area.copy()
    outside.blend(coverage, mode: .destinationOut)
    area.blend(canvas.bitmap, mode: blendMode, alpha: alpha)
    area.blend(outside.bitmap, mode: .plusLighter)
  }
}

extension Effect where Self: Equatable {
  package func matches(_ other: any Effect) -> Bool { other as? Self == self }
}

// The defaults describe an effect that changes nothing.
extension Effect {
  package var isolates: Bool { false }
  package var meetsBackdrop: Bool { false }
  package var enclosesBlends: Bool { isolates }
  package var readsBackdrop: Bool { false }
  package var movesPaint: Bool { false }
  package var blurs: Bool { false }
  package var onlyScalesAlpha: Bool { false }
  package var keepsOpaque: Bool { !isolates }
  package var clip: Contour? { nil }
  package var fade: Double? { nil }
  package var stencil: Node? {
    get { nil }
    set {}
  }

  package func viewport(inside outer: Viewport) -> Viewport { outer }
  package func extent(around input: Rect) -> Rect { input }
  package func reach(around input: Rect, through viewport: Viewport) -> Double { 0 }
  package func finish(_ layer: inout Layer, stencil: Bitmap?) {}

  package func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine,
    paintInput: (Surface, Affine) throws -> Void
  ) throws {
    try paintInput(surface, map)
  }
}
