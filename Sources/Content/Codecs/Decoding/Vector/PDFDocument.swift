import CCodecs
import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// The first page of a PDF file, open in Poppler, which follows no link and opens no other file.
package final class PDFDocument: VectorDocument {
  package let size: Size
  package let cost: VectorCost
  package let warnings: [String]
  private let page: OpaquePointer

  /// Poppler's documents share fonts and settings.
  private static let library = Lock()

  package init(_ file: FileBytes, budget: Budget) throws(RenderError) {
    guard codec_load_pdf() else {
      throw RenderError(.system, "PDF images need the package libpoppler-glib8")
    }
    // A PDF's streams are compressed, so its length is all that can be told of it.
    let bytes = Double(file.buffer.count)
    cost = VectorCost(steps: 1e6 + 200 * bytes, stepsPerPixel: 20, layers: 3)
    try budget.spend(1e6 + 20 * bytes, on: .vectors)
    var message = CodecMessage()
    var sides = [0.0, 0.0]
    var pages: Int32 = 0
    let opened = Self.library.withLock {
      withExtendedLifetime(file) { codec_open_pdf(file.forCodec, &sides, &pages, &message) }
    }
    guard let opened else { throw .broken("PDF", message.string) }
    page = opened
    size = Size(width: sides[0], height: sides[1])
    warnings = pages > 1 ? ["has \(pages) pages; the first is drawn"] : []
  }

  deinit { Self.library.withLock { codec_close_pdf(page) } }

  package func draw(on bitmap: Bitmap, by map: Affine) throws(RenderError) {
    try bitmap.withCairo(by: map) { cairo in Self.library.withLock { codec_draw_pdf(page, cairo) } }
  }
}
