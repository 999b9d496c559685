import CPixels
import Pixels
import ViewTree
import WorkerThreads

/// Turns a video's frames into textures. It starts a new reader to go back, or far ahead.
final class VideoPlayer: Player {
  private let video: VideoFile
  private let toneMap: ToneMap?
  private var conversions: [Color.Space: ColorConversion] = [:]
  private var reader: FrameReader?
  private var lastFrame = 0

  init(_ video: VideoFile) {
    self.video = video
    toneMap = ToneMap(video.samples.coding)
  }

  func decode(frame: Int, window: ImageWindow, workers: Workers) throws(RenderError) -> Texture {
    let size = video.bounds.halved(x: window.halvings, y: window.halvings)
    let current = try reader(for: frame, size: size, workers: workers)
    let picture = try current.picture(at: frame, budget: workers.budget)
    (reader, lastFrame) = (current, frame)

    let colors = conversion(to: window.colorSpace)
    var bitmap = try Bitmap(size, colorSpace: colors.result, budget: nil)
    try workers.map(size.bands(ofHeight: 128)) { [toneMap, samples = video.samples, bitmap] band in
      samples.convert(picture.samples, into: bitmap, band, toneMap: toneMap)
      if colors.isNeeded { colors.apply(to: bitmap.area(band), isOpaque: !samples.hasAlpha) }
    }
    if picture.coded != video.stored { bitmap = try letterboxed(bitmap, coded: picture.coded) }
    let toStored = video.toUpright.inverse ?? .identity
    return Texture(
      bitmap, size: video.size,
      toBitmap: toStored.then(Affine(from: video.bounds.rect, to: size.rect)),
      warnings: [], pendingConversion: nil)
  }

  /// Playing backwards reads some frames at a time, and hands them out from the last.
  private func reader(for frame: Int, size: PixelRect, workers: Workers) throws(RenderError)
    -> FrameReader
  {
    if let running = reader.take(), running.size == size, running.reaches(frame) { return running }
    let room = min(60, 100_000_000 / video.samples.byteCount(for: size))
    let kept = (1...8).contains(lastFrame - frame) ? min(frame, room) : 0
    return try FrameReader(video, from: frame - kept, keeping: kept, size: size, workers: workers)
  }

  /// A frame of another shape comes stretched to that of the first. It gets its own back, between bars.
  private func letterboxed(_ stretched: Bitmap, coded: PixelRect) throws(RenderError) -> Bitmap {
    let whole = stretched.bounds
    let fitted = ContentMode.scaleAspectFit.place(coded.rect.size, in: video.stored.rect.size)
    let part = PixelRect(
      covering: Affine(from: video.stored.rect, to: whole.rect).apply(to: fitted)
    )
    .intersection(whole)
    // A call's picture keeps its shape as it shrinks, but for the rounding of its sides.
    guard !part.isEmpty, part.area < 0.98 * whole.area else { return stretched }
    let framed = try stretched.resized(to: part).covering(whole, budget: nil)
    return video.isOpaque ? try framed.matted(on: .black) : framed
  }

  private func conversion(to space: Color.Space) -> ColorConversion {
    let header = ImageHeader(
      bounds: video.bounds, hasAlpha: false, coding: video.samples.coding)
    let conversion = conversions[space] ?? ColorConversion(header, to: space)
    conversions[space] = conversion
    return conversion
  }
}

extension VideoSamples {
  /// Fills some rows of a bitmap that has the frame's size with premultiplied pixels.
  fileprivate func convert(
    _ frame: [UInt8], into bitmap: Bitmap, _ band: PixelRect, toneMap: ToneMap?
  ) {
    var wide = [UInt32](repeating: 0, count: toneMap == nil ? 0 : 2 * band.width)
    frame.withUnsafeBytes { bytes in
      var planes = planes(at: bytes.baseAddress, size: bitmap.bounds)
      for row in band.bands(ofHeight: 1) {
        let target = bitmap.area(row)
        if isRGB {
          UnsafeMutableRawBufferPointer(start: target.pixels, count: 4 * row.width)
            .copyBytes(from: bytes[(4 * row.width * row.minY)...].prefix(4 * row.width))
        } else if let toneMap {
          pixels_from_ycbcr(&wide, &planes, row.minY, true)
          toneMap.apply(to: wide, isWide: true, into: target)
        } else {
          pixels_from_ycbcr(target.pixels, &planes, row.minY, false)
        }
      }
    }
    if hasAlpha { pixels_premultiply(bitmap.area(band)) }
  }
}
