import Pixels
import Subprocesses
import ViewTree
import WorkerThreads

/// One run of ffmpeg that decodes a video from some frame on.
///
/// Frames are matched by their times, which ffmpeg logs as it hands them over: a packet may hold no
/// frame, or half of one.
final class FrameReader {
  struct Frame {
    /// In the stream's ticks.
    var stamp = 0
    /// The size that it was coded in, which a recording may change on the way.
    var coded = PixelRect.zero
    var samples: [UInt8]
  }

  /// The size that every frame is scaled to.
  let size: PixelRect
  private let video: VideoFile
  private let run: ToolRun
  private let lease: MemoryBudget.Lease
  private let firstFrame, capacity: Int
  /// The last frames that were read, in order.
  private var frames: [Frame] = []
  private var logged: ArraySlice<(stamp: Int?, coded: PixelRect)> = []
  private var (hasEnded, hasDropped) = (false, false)

  /// Passing over this many frames takes about as long as a new start.
  private static let longestSkip = 30

  /// `kept` frames before the last that was asked for can be asked for again.
  init(_ video: VideoFile, from frame: Int, keeping kept: Int, size: PixelRect, workers: Workers)
    throws(RenderError)
  {
    (self.video, self.size, firstFrame, capacity) = (video, size, frame, kept + 2)
    // The frame's own packet may hold no picture, and the one before then stays.
    let lead = max(video.keyFrame(for: frame), frame - 1)
    let passed = Double(frame - video.keyFrame(for: frame))
    try workers.budget.spend(5e7 + passed * video.stored.area / 6, on: .decoding)
    lease = try workers.budget.lease(Double(capacity * video.samples.byteCount(for: size)))

    let (stream, part) = (video.stream, video.aperture)
    var filters = [
      "trim=start_pts=\(stream.stamps[lead])", "sidedata=delete", "showinfo=checksum=0",
    ]
    if part != video.stored {
      filters.append(
        "crop='min(iw,\(part.width))':'min(ih,\(part.height))':\(part.minX):\(part.minY):exact=1")
    }
    filters.append(video.samples.filters(for: size))
    var arguments = ["-noautorotate", "-threads", String(min(workers.count + 1, 4))]
    arguments += ["-max_pixels", String(min(4 * Int(video.stored.area) + 10_000_000, 1 << 30))]
    if stream.facts.isCroppedByDefault { arguments += ["-apply_cropping", "codec"] }
    if let decoder = video.samples.decoder { arguments += ["-c:v", decoder] }
    arguments += video.media.input(from: video.keyStamp(for: frame).map(stream.time))
    arguments += ["-map", "0:\(stream.facts.index)", "-vf", filters.joined(separator: ",")]
    arguments += ["-fps_mode", "passthrough", "-f", "rawvideo", "pipe:1"]
    run = try ToolRun(
      .ffmpeg, arguments: arguments, files: [video.media.file], launcher: video.media.launcher,
      logsNotes: true)
  }

  /// Whether a frame is still here, or lies a little ahead.
  func reaches(_ frame: Int) -> Bool {
    let stamps = video.stream.stamps
    guard let oldest = frames.first, let newest = frames.last else { return false }
    let next = stamps.partitionPoint { $0 <= newest.stamp }
    let isKept = oldest.stamp <= stamps[frame] || (!hasDropped && frame >= firstFrame)
    return isKept && video.keyFrame(for: frame) < next + Self.longestSkip
  }

  /// The last picture that has begun by a frame's time.
  func picture(at frame: Int, budget: Budget) throws(RenderError) -> Frame {
    let stamp = video.stream.stamps[frame]
    while !hasEnded, frames.last.map({ $0.stamp < stamp }) ?? true { try advance(budget: budget) }
    guard let picture = frames.last(where: { $0.stamp <= stamp }) ?? frames.first else {
      throw .broken("video", run.complaint ?? "it has no frame")
    }
    return picture
  }

  private func advance(budget: Budget) throws(RenderError) {
    try budget.spend(size.area / 6, on: .decoding)
    let (last, count) = (frames.last?.stamp, video.samples.byteCount(for: size))
    hasDropped = hasDropped || frames.count == capacity
    var frame =
      frames.count == capacity
      ? frames.removeFirst() : Frame(samples: [UInt8](repeating: 0, count: count))
    let isWhole = try run.read(into: &frame.samples, budget: budget) == count
    let stamps = video.stream.stamps
    let next = last.map { last in stamps.partitionPoint { $0 <= last } } ?? firstFrame
    guard isWhole else {
      hasEnded = true
      // The last packets may hold no picture. Only an error makes that damage.
      let failure = try run.finish(budget: budget)
      guard let cause = failure ?? (next + 2 < stamps.count ? run.complaint : nil) else { return }
      throw .broken("video", cause)
    }
    logged += run.newLines().compactMap(Self.facts)
    let facts = logged.popFirst()
    frame.stamp = facts?.stamp ?? stamps[min(next, stamps.count - 1)]
    frame.coded = facts?.coded ?? video.stored
    frames.append(frame)
  }

  /// Reads a line such as `n:   3 pts:   1536 pts_time:0.1 … s:160x120 …`.
  private static func facts(in line: Substring) -> (stamp: Int?, coded: PixelRect)? {
    let words = line.split { $0 == " " || $0 == ":" }
    func value(_ name: Substring) -> Substring? { words.drop { $0 != name }.dropFirst().first }
    guard value("n") != nil, value("pts_time") != nil,
      let sides = value("s")?.split(separator: "x").compactMap({ Int32($0) }), sides.count == 2
    else { return nil }
    return (
      value("pts").flatMap { Int($0) }, PixelRect(width: Int(sides[0]), height: Int(sides[1]))
    )
  }
}
