import ViewTree

/// What layout needs to know about text and images, which it cannot measure itself.
package protocol ContentMeasuring {
  /// The text's size in points, wrapped at `width` if there is one.
  func measure(_ text: Text, width: Double?) throws -> TextMetrics
  /// The image's size in points.
  func measure(_ image: Image) throws -> Size
  /// The file that an image set has for an appearance and a scale, with what the set says of it.
  func variant(ofSet image: Image, appearance: Appearance, scale: Double) throws(RenderError)
    -> Image
}
