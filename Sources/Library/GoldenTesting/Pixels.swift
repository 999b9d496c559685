import Codecs
import FileAccess
import ViewRaster

/// Straight RGBA values, as a PNG stores them.
package struct Pixels: Sendable {
  package let width, height: Int
  package let rgba: [UInt8]

  package init(_ picture: Picture) { (width, height, rgba) = (picture.width, picture.height, picture.rgba) }

  package init(file bytes: FileBytes) throws(RenderError) {
    (width, height, rgba) = try ImageFile(bytes, pixelLimit: Limits().outputPixels).storedPixels()
  }

  /// A pixel with no alpha has no colour either, whatever was stored.
  package subscript(index: Int) -> SIMD4<UInt8> {
    rgba[4 * index + 3] == 0
      ? .zero : SIMD4(rgba[4 * index], rgba[4 * index + 1], rgba[4 * index + 2], rgba[4 * index + 3])
  }
}
