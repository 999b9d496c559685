import Pixels
import Typesetting

/// A view with every UIKit rule settled, ready to paint. Its rectangles are in its own zero-origin coordinates.
struct Layer: Sendable {
  var placement: Placement
  var shape: RoundedRect
  var background: Color
  var border: Color
  var borderWidth: Double
  var alpha: Double
  /// Set only where the clip cuts something.
  var clips = false
  /// Back to front, without those that cannot be seen.
  var sublayers: [Layer] = []
  /// Nil in the common case of a plain box.
  var details: Details?
  /// All that the layer paints, as far as it can be seen.
  var extent = Rect.zero
  /// The box around `extent` in the superlayer.
  var frame = Rect.zero

  /// The resolver fills these in; after that they are only read.
  final class Details: @unchecked Sendable {
    var shadow: CastShadow?
    var backdropBlur: Double = 0
    var gradient: (gradient: Gradient, frame: Rect)?
    var image: PlacedImage?
    var text: (marks: TextMarks, clip: Rect?)?
    var drawing: PlacedDrawing?
    var mask: Layer?

    var blurs: Bool { backdropBlur > 0 || (shadow?.style.radius ?? 0) > 0 }
  }
}

/// How a layer's plane lies in its superlayer's.
enum Placement: Sendable {
  case affine(Affine)
  indirect case projected(Projection)

  init(_ transform: Transform) {
    if transform.isAffine {
      self = .affine(transform.affine)
    } else {
      let projection = Projection(flattening: transform)
      self = projection.affine.map(Placement.affine) ?? .projected(projection)
    }
  }

  func box(around rect: Rect, within window: Rect) -> Rect {
    switch self {
    case .affine(let map): map.apply(to: rect)
    case .projected(let projection): projection.apply(to: rect, within: window)
    }
  }
}

struct CastShadow: Sendable {
  enum Caster: Sendable {
    case path(Path)
    /// The layer's opaque shape, which holds all else that it paints.
    case shape
    /// All that the layer paints, which lies in this rectangle.
    case body(Rect)
  }

  let style: Shadow
  let caster: Caster
  let extent: Rect
}

extension Shadow {
  /// iOS ends the blur at this many sigmas.
  static let cutOff: Double = 2

  /// A little past the cut-off, since blurring at a reduced size softens it.
  var reach: Double { 1.2 * Self.cutOff * max(0, radius) }
}

struct PlacedImage: Sendable {
  /// The image's position among the render's textures.
  let index: Int
  let frame: Rect
  /// Where its antialiased edge lies.
  var edges: Rect
  var style: ImageStyle
}

struct PlacedDrawing: Sendable {
  let shapes: [(shape: Shape, extent: Rect)]
  let scroll: Point
  /// Set only where it cuts something.
  let clip: Rect?
}
