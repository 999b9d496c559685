import CImageLibraries
import FileAccess
import Pixels
import ViewTree

extension WholeImageReader {
  static func webP(_ bytes: FileBytes) throws(RenderError) -> WholeImageReader {
    let file = try WebPFile(bytes)
    return WholeImageReader(header: file.header) { bitmap throws(RenderError) in
      try file.decode(file.firstFrame(), into: bitmap)
      return file.frameCount > 1
    }
  }
}

/// The chunks of a WebP file, through libwebp's demuxer.
final class WebPFile {
  /// The demuxer and its frames point into these.
  private let bytes: FileBytes
  private let demuxer: OpaquePointer

  init(_ bytes: FileBytes) throws(RenderError) {
    var data = WebPData(bytes: bytes.buffer.baseAddress, size: bytes.buffer.count)
    guard let demuxer = WebPDemux(&data) else {
      throw .broken("WebP", "the file is cut off or damaged")
    }
    self.bytes = bytes
    self.demuxer = demuxer
  }

  deinit { WebPDemuxDelete(demuxer) }

  fileprivate var frameCount: Int { Int(WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT)) }

  fileprivate var header: ImageHeader {
    let width = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH)
    let height = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT)
    let profile = Array(chunk("ICCP"))
    let flags = WebPDemuxGetI(demuxer, WEBP_FF_FORMAT_FLAGS)
    let hasAlpha =
      flags & (ALPHA_FLAG.rawValue | ANIMATION_FLAG.rawValue) != 0
      || (try? firstFrame())?.has_alpha != 0
    let exif = Exif(chunk("EXIF"))
    return ImageHeader(
      bounds: PixelRect(width: Int(width), height: Int(height)), hasAlpha: hasAlpha,
      profile: profile, coding: ColorCoding(hdrProfile: profile), calibration: exif.calibration,
      orientation: exif.orientation)
  }

  func reel(limits: Limits) throws(RenderError) -> Reel? {
    try limits.check(imageFrames: frameCount)
    let all = sequence(first: try firstFrame()) { frame in
      var next = frame
      return WebPDemuxNextFrame(&next) != 0 ? next : nil
    }
    let frames = all.map { frame in
      ReelFrame(
        place: frame.place, delay: Double(frame.duration) / 1000,
        blends: frame.blend_method == WEBP_MUX_BLEND,
        disposal: frame.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND ? .clear : .keep
      ) { bitmap, _ throws(RenderError) in try self.decode(frame, into: bitmap) }
    }
    return Reel(frames, on: header.bounds, plays: Int(WebPDemuxGetI(demuxer, WEBP_FF_LOOP_COUNT)))
  }

  fileprivate func firstFrame() throws(RenderError) -> WebPIterator {
    var frame = WebPIterator()
    guard WebPDemuxGetFrame(demuxer, 1, &frame) != 0 else {
      throw .broken("WebP", "it has no frame")
    }
    return frame
  }

  fileprivate func decode(_ frame: WebPIterator, into bitmap: Bitmap) throws(RenderError) {
    let area = bitmap.area(frame.place.intersection(bitmap.bounds))
    let pixels = UnsafeMutableRawPointer(area.pixels).assumingMemoryBound(to: UInt8.self)
    let capacity = 4 * (area.stride * max(0, area.height - 1) + area.width)
    let data = frame.fragment
    guard WebPDecodeBGRAInto(data.bytes, data.size, pixels, capacity, Int32(4 * area.stride)) != nil
    else { throw .broken("WebP", "its pixels are damaged") }
  }

  private func chunk(_ name: String) -> UnsafeBufferPointer<UInt8> {
    var iterator = WebPChunkIterator()
    _ = WebPDemuxGetChunk(demuxer, name, 1, &iterator)
    return UnsafeBufferPointer(start: iterator.chunk.bytes, count: iterator.chunk.size)
  }
}

extension WebPIterator {
  fileprivate var place: PixelRect {
    PixelRect(width: Int(width), height: Int(height)).offset(x: Int(x_offset), y: Int(y_offset))
  }
}
