import ViewTree

/// What a picture shows of one image, which is all of it that has to be decoded.
package struct ImageNeed: Sendable {
  /// The uses of an image that have equal keys share one texture.
  package struct Key: Hashable, Sendable {
    @Verbatim package private(set) var source: String
    /// The map from a vector image's own units to the pixels that it is drawn in.
    package let grid: Affine?
    /// Which frame of a file that moves is needed.
    package let cue: Image.Cue?

    package init(source: String, grid: Affine?, cue: Image.Cue? = nil) {
      self.cue = cue
      self.source = source
      self.grid = grid
    }
  }

  package let key: Key
  /// The first view that shows it, for messages.
  package let place: String
  /// The part that shows, in the image's pixels.
  package var part: Rect
  /// The most output pixels that one of those spans.
  package var scale: Double

  package init(_ key: Key, place: String, part: Rect, scale: Double) {
    self.key = key
    self.place = place
    self.part = part
    self.scale = scale
  }
}

/// What an image's file says before it is decoded.
package struct ImageFacts: Equatable, Sendable {
  /// Upright, in its own pixels or units.
  package let size: Size
  /// Whether it can be drawn at any resolution.
  package let isVector: Bool
  /// Whether it is known to have no transparency.
  package let isOpaque: Bool
  /// Whether it is a tree of views, as a Lottie is, and has no pixels of its own.
  package var isTree = false

  package init(size: Size, isVector: Bool = false, isOpaque: Bool = false) {
    self.isOpaque = isOpaque
    self.size = size
    self.isVector = isVector
  }
}
