import Pixels
import ViewTree

/// A background and a border. Most views are nothing more.
package struct Box: Equatable, Sendable {
  /// The outer edge of both.
  package var shape: RoundedRect
  package let color: Color
  package let border: Color
  /// 0 if there is no border.
  package let borderWidth: Double
}

/// A view's outline, as its background, its clip and its backdrop share it.
package struct Contour: Equatable, Sendable {
  package var shape: RoundedRect
  /// Whether something else, such as a border, is drawn along it, so that a plan may not move it.
  package let isFixed: Bool
}

/// The background and the gradient of a view that has more to it than a box.
package struct Fill: Equatable, Sendable {
  package var contour: Contour
  /// The colour lies under the gradient.
  package let color: Color
  /// The gradient is laid out in the unit square.
  package let gradient: Gradient?
  /// What the unit square is stretched to.
  package let size: Size
  /// Whether a clip around it gives it its edge, so that it fills all that it is given.
  package var floods = false
}

/// An image where its content mode puts it.
package struct PlacedImage: Equatable, Sendable {
  package let source: String
  package let file: ImageFacts
  /// Where the whole image lies.
  package let frame: Rect
  package var edges: Rect
  /// The part that shows, in its own pixels. Nil if that is all of it, in one piece.
  package var crop: Rect?
  /// `slices` is set for an image with caps, which are not where `frame` would put them.
  package var slices: ImageSlices?
  package var style: ImageStyle
  /// `cue` is set for a frame of a file that moves.
  package var cue: Image.Cue?
  /// Whether other frames may show other parts of it, at other sizes.
  package var isCarried = false
  /// The image's position among a plan's images.
  package var index = 0
  let path: ViewPath
  let viewID: String?

  package var place: String { path.place(of: cue?.player == nil ? "image" : "video", id: viewID) }
}

/// A view's `drawing` or its `shape`, scrolled.
package struct Drawing: Equatable, Sendable {
  /// The shapes from back to front, in bounds coordinates.
  package let shapes: [MeasuredShape]
  package let scroll: Point
  /// `clip` is set only where it cuts something.
  package let clip: Rect?
  /// Whether a shape has a blend mode, which must meet nothing but the others.
  package let isIsolated: Bool
  package let extent: Rect

  init(_ shapes: [Shape], in bounds: Rect, isCut: Bool) {
    self.shapes = shapes.map(MeasuredShape.init)
    scroll = bounds.origin
    isIsolated = shapes.contains { $0.blendMode != .normal }
    let box = isCut ? Rect(size: bounds.size) : .everything
    let drawn = self.shapes.reduce(Rect.zero) { $0.union($1.extent) }.offset(by: -scroll)
    clip = box.contains(drawn) ? nil : box
    extent = drawn.intersection(box)
  }
}
