import CImageLibraries
import Pixels
import ViewTree

/// Puts encoded pictures and a colour profile into a WebP file.
final class WebPMux {
  private let mux = WebPMuxNew()

  deinit { WebPMuxDelete(mux) }

  /// Makes a picture the file's only one.
  func set(_ picture: [UInt8]) throws(RenderError) {
    try check(picture.asWebPData { WebPMuxSetImage(mux, [$0], 1) })
  }

  /// Adds a frame that replaces a rectangle, whose corner must be even.
  func add(_ picture: [UInt8], at place: PixelRect, milliseconds: Int) throws(RenderError) {
    var frame = WebPMuxFrameInfo()
    frame.id = WEBP_CHUNK_ANMF
    frame.x_offset = Int32(place.minX)
    frame.y_offset = Int32(place.minY)
    frame.duration = Int32(clamping: milliseconds)
    frame.dispose_method = WEBP_MUX_DISPOSE_NONE
    frame.blend_method = WEBP_MUX_NO_BLEND
    try check(
      picture.asWebPData {
        frame.bitstream = $0
        return WebPMuxPushFrame(mux, &frame, 1)
      })
  }

  func animate(over bounds: PixelRect, plays: Int) throws(RenderError) {
    try check(WebPMuxSetCanvasSize(mux, Int32(bounds.width), Int32(bounds.height)))
    try check(
      WebPMuxSetAnimationParams(mux, [WebPMuxAnimParams(bgcolor: 0, loop_count: Int32(plays))]))
  }

  func file(in colorSpace: Color.Space) throws(RenderError) -> [UInt8] {
    var file = WebPData()
    defer { WebPDataClear(&file) }
    try check(
      ColorProfile.file(for: colorSpace).asWebPData { WebPMuxSetChunk(mux, "ICCP", [$0], 1) })
    try check(WebPMuxAssemble(mux, &file))
    return Array(UnsafeBufferPointer(start: file.bytes, count: file.size))
  }

  private func check(_ status: WebPMuxError) throws(RenderError) {
    guard status != WEBP_MUX_OK else { return }
    throw RenderError(.system, "libwebp could not assemble the file (error \(status.rawValue))")
  }
}

extension [UInt8] {
  fileprivate func asWebPData(_ body: (WebPData) -> WebPMuxError) -> WebPMuxError {
    withUnsafeBufferPointer { body(WebPData(bytes: $0.baseAddress, size: $0.count)) }
  }
}
