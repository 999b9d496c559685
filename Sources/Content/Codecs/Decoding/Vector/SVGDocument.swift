import CCodecs
import FileAccess
import Pixels
import ViewTree

/// An SVG file, open in librsvg. It has no address of its own, so it can name no other file.
package final class SVGDocument {
  /// `size` is in CSS pixels.
  package let size: Size
  private let handle: OpaquePointer

  /// Parses a file of our own. A stranger's is opened as an `SVGImage`.
  package init(_ file: FileBytes) throws(RenderError) {
    guard codec_load_svg() else { throw RenderError(.system, "SVG needs the package librsvg2-2") }
    var message = CodecMessage()
    var sides = [0.0, 0.0]
    let opened = withExtendedLifetime(file) { codec_open_svg(file.forCodec, &sides, &message) }
    guard let opened else { throw .broken("SVG", message.string) }
    handle = opened
    size = Size(width: sides[0], height: sides[1])
  }

  deinit { codec_close_svg(handle) }

  package func draw(on bitmap: Bitmap, by map: Affine) throws(RenderError) {
    var message = CodecMessage()
    let isDrawn = try bitmap.withCairo(by: map) {
      codec_draw_svg(handle, $0, size.width, size.height, &message)
    }
    guard isDrawn else { throw .broken("SVG", message.string) }
  }
}
