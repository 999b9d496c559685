import CCodecs
import FileAccess
import Pixels
import ViewTree

/// An SVG file, open in librsvg. It has no address of its own, so it can name no other file.
package final class SVGDocument {
  private let handle: OpaquePointer

  /// Parses a file.
  package init(_ file: FileBytes) throws(RenderError) {
    var message = CodecMessage()
    let bytes = CodecBytes(start: file.buffer.baseAddress, count: file.buffer.count)
    guard let handle = withExtendedLifetime(file, { codec_open_svg(bytes, &message) }) else {
      throw .broken("SVG", message.string)
    }
    self.handle = handle
  }

  deinit { codec_close_svg(handle) }

  /// Draws it to fit a box of a bitmap's pixels.
  package func draw(on bitmap: Bitmap, in box: Rect) throws(RenderError) {
    var message = CodecMessage()
    let isDrawn = bitmap.withCairo { codec_draw_svg(handle, $0, box.numbers, &message) }
    guard isDrawn else { throw .broken("SVG", message.string) }
  }
}

extension CodecMessage {
  fileprivate var string: String {
    withUnsafeBytes(of: text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }.trimmed
  }
}
