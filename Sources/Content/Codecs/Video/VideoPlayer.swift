import CPixels
import Pixels
import Subprocesses
import ViewTree
import WorkerThreads

/// Reads a video's frames from a running ffmpeg. It starts a new one to go back, or far ahead.
final class VideoPlayer: Player {
  private struct Decoding {
    let run: ToolRun
    let size: PixelRect
    let lease: MemoryBudget.Lease
    /// The frame before `next`, as it came.
    var samples: [UInt8]
    var next: Int
    var hasFrame = false
  }

  private let video: VideoFile
  private let toneMap: ToneMap?
  private var conversions: [Color.Space: ColorConversion] = [:]
  private var decoding: Decoding?

  /// Passing over this many frames takes about as long as a new start.
  private static let longestSkip = 30

  init(_ video: VideoFile) {
    self.video = video
    toneMap = ToneMap(video.survey.samples.coding)
  }

  func decode(frame: Int, window: ImageWindow, workers: Workers) throws(RenderError) -> Texture {
    let survey = video.survey
    let size = survey.bounds.halved(x: window.halvings, y: window.halvings)
    let running = decoding.take().flatMap { known in
      let isNear = survey.keyFrame(for: frame) < known.next + Self.longestSkip
      return known.size == size && frame + 1 >= known.next && isNear ? known : nil
    }
    var current =
      if let running { running } else { try start(at: frame, size: size, workers: workers) }
    while current.next <= frame { try advance(&current, budget: workers.budget) }
    decoding = current

    let colors = conversion(to: window.colorSpace)
    let bitmap = try Bitmap(size, colorSpace: colors.result, budget: nil)
    try workers.map(size.bands(ofHeight: 128)) { [toneMap, samples = current.samples] band in
      survey.samples.convert(samples, into: bitmap, band, toneMap: toneMap)
      if colors.isNeeded { colors.apply(to: bitmap.area(band), isOpaque: !survey.samples.hasAlpha) }
    }
    let toStored = survey.toUpright.inverse ?? .identity
    return Texture(
      bitmap, size: video.size,
      toBitmap: toStored.then(Affine(from: survey.bounds.rect, to: size.rect)),
      warnings: [], pendingConversion: nil)
  }

  private func start(at frame: Int, size: PixelRect, workers: Workers) throws(RenderError)
    -> Decoding
  {
    let survey = video.survey
    let passed = Double(frame - survey.keyFrame(for: frame))
    try workers.budget.spend(5e7 + passed * survey.bounds.area / 6, on: .decoding)
    let seek = survey.keyStamp(for: frame).map {
      [
        "-noaccurate_seek", "-seek_timestamp", "1", "-ss",
        (Double($0) * survey.secondsPerTick).inSeconds,
      ]
    }
    let filters = "trim=start_pts=\(survey.stamps[frame])," + survey.samples.filters(for: size)
    var arguments = [
      "-v", "error", "-nostdin", "-copyts", "-noautorotate", "-threads",
      String(min(workers.count, 4)),
    ]
    arguments += ["-max_pixels", String(min(4 * Int(survey.bounds.area) + 100_000, 1 << 30))]
    arguments += (seek ?? []) + (survey.samples.decoder.map { ["-c:v", $0] } ?? [])
    arguments += video.input(atFile: 0) + ["-map", "0:\(survey.pictureStream)", "-vf", filters]
    arguments += ["-fps_mode", "passthrough", "-f", "rawvideo", "pipe:1"]
    let byteCount = survey.samples.byteCount(for: size)
    return Decoding(
      run: try ToolRun(
        .ffmpeg, arguments: arguments, files: [video.file], launcher: video.launcher),
      size: size, lease: try workers.budget.lease(Double(byteCount)),
      samples: [UInt8](repeating: 0, count: byteCount), next: frame)
  }

  /// Some codecs store packets that are no frames. So an undamaged stream may end early, and then
  /// holds its last.
  private func advance(_ decoding: inout Decoding, budget: Budget) throws(RenderError) {
    try budget.spend(decoding.size.area / 6, on: .decoding)
    let run = decoding.run
    let result = decoding.samples.withUnsafeMutableBytes { buffer in
      Result { () throws(RenderError) in try run.read(into: buffer, budget: budget) }
    }
    decoding.next += 1
    if try result.get() == decoding.samples.count {
      decoding.hasFrame = true
      return
    }
    let failure = try run.finish(budget: budget) ?? run.complaint
    guard failure == nil, decoding.hasFrame else {
      throw .broken("video", failure ?? "the file is cut off")
    }
  }

  private func conversion(to space: Color.Space) -> ColorConversion {
    let header = ImageHeader(
      bounds: video.survey.bounds, hasAlpha: false, coding: video.survey.samples.coding)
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

extension Double {
  /// A time as ffmpeg reads it, which has no exponents.
  var inSeconds: String { "\(Int((self * 1e6).rounded().clamped(to: -1e18...1e18)))us" }
}
