import Codecs
import FileAccess
import Pixels
import ViewRaster

/// Straight RGBA values, as a PNG stores them.
package struct Pixels: Sendable {
  /// The size, in pixels.
  package let width, height: Int
  /// The pixels row by row, from the top left.
  package let rgba: [UInt8]

  /// The pixels of a render.
  package init(_ picture: Picture) { self.init(picture.bitmap) }

  package init(_ bitmap: Bitmap) {
    width = bitmap.bounds.width
    height = bitmap.bounds.height
    rgba = bitmap.rgba
  }

  /// The pixels of an image file, with no change of colour.
  package init(file bytes: FileBytes) throws(RenderError) {
    (width, height, rgba) = try ImageFile(bytes, pixelLimit: Limits().outputPixels).storedPixels()
  }

  /// The pixels of the image at a path.
  package init(contentsOf path: String) throws(RenderError) {
    do {
      try self.init(file: FileBytes(contentsOf: path))
    } catch {
      throw error.located(file: path)
    }
  }

  /// What to say if another picture has another size.
  package func sizeChange(to other: Pixels) -> String? {
    (width, height) == (other.width, other.height)
      ? nil : "the size changed from \(width)×\(height) to \(other.width)×\(other.height)"
  }

  /// A pixel with no alpha has no colour either, whatever was stored.
  package subscript(index: Int) -> SIMD4<UInt8> {
    rgba[4 * index + 3] == 0
      ? .zero
      : SIMD4(rgba[4 * index], rgba[4 * index + 1], rgba[4 * index + 2], rgba[4 * index + 3])
  }
}
