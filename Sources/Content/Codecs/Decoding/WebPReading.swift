import CImageLibraries
import FileAccess
import Pixels
import ViewTree

extension WholeImageReader {
  static func webP(_ file: FileBytes) throws(RenderError) -> WholeImageReader {
    let header = try withDemuxer(file) { demuxer throws(RenderError) in
      func chunk(_ name: String) -> UnsafeBufferPointer<UInt8> {
        var iterator = WebPChunkIterator()
        _ = WebPDemuxGetChunk(demuxer, name, 1, &iterator)
        return UnsafeBufferPointer(start: iterator.chunk.bytes, count: iterator.chunk.size)
      }
      let width = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH)
      let height = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT)
      let profile = Array(chunk("ICCP"))
      return ImageHeader(
        bounds: PixelRect(width: Int(width), height: Int(height)), hasAlpha: true,
        profile: profile, coding: ColorCoding(hdrProfile: profile),
        orientation: Orientation(exif: chunk("EXIF")))
    }
    return WholeImageReader(header: header) { bitmap throws(RenderError) in
      try withDemuxer(file) { demuxer throws(RenderError) in
        var frame = WebPIterator()
        guard WebPDemuxGetFrame(demuxer, 1, &frame) != 0 else {
          throw .broken("WebP", "it has no frame")
        }
        let place = PixelRect(width: Int(frame.width), height: Int(frame.height)).offset(
          x: Int(frame.x_offset), y: Int(frame.y_offset))
        let area = bitmap.area(place.intersection(bitmap.bounds))
        let bytes = UnsafeMutableRawPointer(area.pixels).assumingMemoryBound(to: UInt8.self)
        let capacity = 4 * (area.stride * max(0, area.height - 1) + area.width)
        guard
          WebPDecodeBGRAInto(
            frame.fragment.bytes, frame.fragment.size, bytes, capacity, Int32(4 * area.stride))
            != nil
        else {
          throw .broken("WebP", "its pixels are damaged")
        }
        return frame.num_frames > 1
      }
    }
  }

  private static func withDemuxer<Result>(
    _ file: FileBytes, _ body: (OpaquePointer) throws(RenderError) -> Result
  )
    throws(RenderError) -> Result
  {
    var data = WebPData(bytes: file.buffer.baseAddress, size: file.buffer.count)
    guard let demuxer = WebPDemux(&data) else {
      throw .broken("WebP", "the file is cut off or damaged")
    }
    defer { withExtendedLifetime(file) { WebPDemuxDelete(demuxer) } }
    return try body(demuxer)
  }
}
