import Budgeting
import CImageLibraries
import Pixels
import ViewTree

extension Bitmap {
  /// The format's own limit, in pixels.
  package static let longestWebPSide = 16_383

  /// Lossless at quality 100.
  package func webP(quality: Int, budget: Budget) throws -> [UInt8] {
    var config = WebPConfig()
    var picture = WebPPicture()
    guard WebPConfigInit(&config) != 0, WebPPictureInit(&picture) != 0 else {
      throw RenderError(.system, "libwebp has the wrong version")
    }
    // Without loss, `quality` is the effort.
    (config.lossless, config.quality) = quality == 100 ? (1, 50) : (0, Float(quality))
    // Alpha is stored without loss until the colours have given up most of theirs.
    config.alpha_quality = quality >= 30 ? 100 : Int32(3 * quality)
    config.method = 3
    picture.use_argb = 1
    picture.width = Int32(bounds.width)
    picture.height = Int32(bounds.height)
    picture.writer = WebPMemoryWrite
    picture.progress_hook = { _, picture in
      (try? picture?.pointee.user_data.load(as: Budget.self).checkDeadline()) == nil ? 0 : 1
    }
    var writer = WebPMemoryWriter()
    var limit = budget
    defer {
      WebPPictureFree(&picture)
      WebPMemoryWriterClear(&writer)
    }
    let succeeded = withUnsafeMutablePointer(to: &writer) { writer in
      withUnsafeMutablePointer(to: &limit) { limit in
        picture.custom_ptr = UnsafeMutableRawPointer(writer)
        picture.user_data = UnsafeMutableRawPointer(limit)
        return WebPPictureImportRGBA(&picture, rgba, 4 * picture.width) != 0
          && WebPEncode(&config, &picture) != 0
      }
    }
    try budget.checkDeadline()
    guard succeeded else {
      throw RenderError(
        .system, "libwebp could not encode the picture (error \(picture.error_code.rawValue))")
    }
    return try tagged(WebPData(bytes: writer.mem, size: writer.size))
  }

  private func tagged(_ file: WebPData) throws -> [UInt8] {
    var plain = file
    var tagged = WebPData()
    let mux = WebPMuxCreate(&plain, 0)
    defer {
      WebPMuxDelete(mux)
      WebPDataClear(&tagged)
    }
    let status = ColorProfile.file(for: colorSpace).withUnsafeBufferPointer {
      WebPMuxSetChunk(mux, "ICCP", [WebPData(bytes: $0.baseAddress, size: $0.count)], 1)
    }
    guard status == WEBP_MUX_OK, WebPMuxAssemble(mux, &tagged) == WEBP_MUX_OK else {
      throw RenderError(.system, "libwebp could not add the colour profile")
    }
    return Array(UnsafeBufferPointer(start: tagged.bytes, count: tagged.size))
  }
}
