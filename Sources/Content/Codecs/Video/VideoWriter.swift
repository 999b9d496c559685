import CPixels
import FileAccess
import Pixels
import Subprocesses
import ViewTree
import WorkerThreads

/// Writes an MP4 or a WebM through ffmpeg, which is fed BT.709 planes.
package struct VideoWriter: MovieWriter {
  /// The containers, each with its codecs.
  package enum Kind: Sendable {
    /// H.264 and AAC, matted on white.
    case mp4
    /// VP9 with alpha, and Opus.
    case webm
  }

  private let kind: Kind

  /// Peaks are held 1 dB below full scale, which leaves the codec room. All else keeps its level.
  private static let limiter = "alimiter=limit=0.9:level=0:latency=1:attack=10:release=200"

  package init(_ kind: Kind) { self.kind = kind }

  /// `grade` is the quality, from 1 to 100.
  package func write(_ movie: Movie, grade: Int, within limit: SizeLimit) throws -> Encoded {
    let budget = limit.workers.budget
    let output = try movie.launcher.scratchFile()
    let planes = try Planes(for: movie.bounds, kind: kind, workers: limit.workers)
    let run = try ToolRun(
      .ffmpeg, arguments: arguments(for: movie, planes: planes, quality: grade, limit: limit),
      files: [output, movie.sound].compactMap { $0 }, launcher: movie.launcher)
    for index in 0..<movie.count {
      let frame = try movie.frame(index)
      try planes.update(index == 0 ? movie.bounds : frame.changed, from: frame.bitmap)
      guard try run.write(UnsafeRawBufferPointer(planes.bytes), budget: budget) else { break }
      try limit.check(output.size, frames: index + 1)
    }
    if let failure = try run.finish(budget: budget) {
      throw RenderError(.system, "the video could not be encoded: \(failure)")
    }
    try limit.check(output.size, frames: movie.count)
    return .file(output)
  }

  private func arguments(for movie: Movie, planes: Planes, quality: Int, limit: SizeLimit)
    -> [String]
  {
    let colors = [
      "-color_range", "tv", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc",
      "bt709", "-chroma_sample_location", "center",
    ]
    var words = ["-y", "-copyts", "-f", "rawvideo", "-framerate", String(movie.rate)]
    words += ["-pixel_format", kind == .mp4 ? "yuv420p" : "yuva420p"]
    words += ["-video_size", "\(planes.width)x\(planes.height)"] + colors + ["-i", "pipe:0"]
    let hasNoEditList = kind == .mp4 && !movie.allowsEditList
    if movie.sound != nil {
      words += ["-f", "f32le", "-ar", String(Int(SoundFile.rate)), "-ac", "2"]
      words += ["-i", ToolRun.name(ofFile: 1)]
      // AAC starts with a frame that an edit list would hide. Without one, it takes the first frame's place.
      words += ["-af", Self.limiter + (hasNoEditList ? ",atrim=start_sample=1024" : "")]
      words += ["-c:a", kind == .mp4 ? "aac" : "libopus", "-b:a", quality < 50 ? "64k" : "128k"]
    }
    words += ["-map_metadata", "-1", "-fflags", "+bitexact"]
    // The bytes depend on this number, so it does not follow the load.
    words += ["-threads", String(min(16, Workers.available * 3 / 2))] + colors
    if kind == .mp4 {
      words += ["-movflags", hasNoEditList ? "+faststart+negative_cts_offsets" : "+faststart"]
    }
    if hasNoEditList { words += ["-use_editlist", "0"] }
    return words + codec(quality: quality, isTight: limit.maxBytes != nil) + [
      ToolRun.name(ofFile: 0)
    ]
  }

  private func codec(quality: Int, isTight: Bool) -> [String] {
    guard kind == .webm else {
      let rateFactor = Double(51 - quality * 31 / 90)
      // Where bytes matter least, a rougher search for motion, whole blocks and a fixed order of
      // frames save half of the time. A rate factor that is 0.6 lower makes up for their loss.
      let haste = "subme=1:me=dia:partitions=i8x8:weightp=0:b-adapt=0:scenecut=0:sync-lookahead=0"
      let effort =
        quality < 90
        ? ["-crf", "\(rateFactor)"] : ["-x264-params", haste, "-crf", "\(rateFactor - 0.6)"]
      return ["-c:v", "libx264", "-preset", "veryfast"] + effort + ["-f", "mp4"]
    }
    return [
      "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", isTight ? "6" : "8", "-row-mt",
      "1", "-b:v", "0", "-crf", String(63 - quality * 2 / 5), "-f", "webm",
    ]
  }
}

/// One frame as ffmpeg takes it. Only what has changed is converted again.
private final class Planes: @unchecked Sendable {
  let width, height: Int
  let bytes: UnsafeMutableRawBufferPointer
  private let hasAlpha: Bool
  private let workers: Workers

  /// H.264 needs even sides, so an odd one has its last pixels doubled.
  init(for bounds: PixelRect, kind: VideoWriter.Kind, workers: Workers) throws(RenderError) {
    hasAlpha = kind == .webm
    width = bounds.width + (hasAlpha ? 0 : bounds.width % 2)
    height = bounds.height + (hasAlpha ? 0 : bounds.height % 2)
    let count = (hasAlpha ? 2 : 1) * width * height + 2 * ((width + 1) / 2) * ((height + 1) / 2)
    _ = try workers.budget.lease(Double(count))
    bytes = .allocate(byteCount: count, alignment: 64)
    self.workers = workers
  }

  deinit { bytes.deallocate() }

  func update(_ changed: PixelRect, from bitmap: Bitmap) throws(RenderError) {
    guard !changed.isEmpty else { return }
    let own = changed.offset(x: -bitmap.bounds.minX, y: -bitmap.bounds.minY)
    try workers.map(own.halved(x: 3, y: 1).doubled(x: 3, y: 1).bands(ofHeight: 256)) { band in
      pixels_to_ycbcr(
        bytes.baseAddress, width, height, hasAlpha, bitmap.area(), band.minX, band.minY, band.maxX,
        band.maxY)
    }
  }
}
