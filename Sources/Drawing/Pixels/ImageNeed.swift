import ViewTree

/// What a picture shows of one image, which is all of it that has to be decoded.
package struct ImageNeed: Sendable {
  /// What the scene calls the image.
  package let source: String
  /// The first view that shows it, for messages.
  package let place: String
  /// The part that shows, in the image's pixels.
  package var part: Rect
  /// The most output pixels that one of those spans.
  package var scale: Double

  /// Makes a need.
  package init(source: String, place: String, part: Rect, scale: Double) {
    self.source = source
    self.place = place
    self.part = part
    self.scale = scale
  }
}
