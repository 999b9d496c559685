import CImageLibraries
import Pixels
import ViewTree
import WorkerThreads

extension Bitmap {
  /// The format's own limit, in pixels.
  package static let longestWebPSide = 16_383

  /// Lossless at quality 100.
  package func webP(quality: Int, budget: Budget) throws -> [UInt8] {
    let mux = WebPMux()
    try mux.set(bareWebP(quality: quality, effort: .still, budget: budget))
    return try mux.file(in: colorSpace)
  }

  /// A file without a colour profile.
  func bareWebP(quality: Int, effort: WebPEffort, budget: Budget) throws -> [UInt8] {
    var config = WebPConfig()
    var picture = WebPPicture()
    guard WebPConfigInit(&config) != 0, WebPPictureInit(&picture) != 0 else {
      throw RenderError(.system, "libwebp has the wrong version")
    }
    effort.configure(&config, quality: quality)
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
    return Array(UnsafeBufferPointer(start: writer.mem, count: writer.size))
  }
}

/// How hard libwebp works for a small file.
enum WebPEffort {
  case still, quickFrame, tightFrame

  fileprivate func configure(_ config: inout WebPConfig, quality: Int) {
    config.method = self == .quickFrame ? 1 : self == .still && quality == 100 ? 3 : 2
    config.quality = Float(quality)
    // Alpha is stored without loss until the colours have given up most of theirs.
    config.alpha_quality = quality >= 30 ? 100 : Int32(3 * quality)
    config.alpha_filtering = 0
    // The alpha of a still is encoded beside its colours. Frames have a thread each.
    config.thread_level = self == .still && Workers.available > 1 ? 1 : 0
    guard quality == 100 else { return }
    config.lossless = 1
    // Without loss, `quality` is a second measure of effort.
    config.quality = self == .quickFrame ? 0 : 50
    // A frame equals its still also where it is transparent.
    config.exact = self == .still ? 0 : 1
  }
}
