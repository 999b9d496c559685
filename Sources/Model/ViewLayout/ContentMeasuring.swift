import ViewTree

/// What layout needs to know about text and images, which it cannot measure itself.
package protocol ContentMeasuring {
  /// The text's size in points, wrapped at `width` if there is one.
  func measure(_ text: Text, width: Double?) throws -> TextMetrics
  /// The image's size in points.
  func measure(_ image: Image) throws -> Size
  /// The file that a set or a symbol has for some traits, with what the set says of it.
  func variant(of image: Image, for traits: Traits) throws(RenderError) -> Image.Variant
}
