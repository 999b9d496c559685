import ViewTree

/// When the packets of one stream play.
struct MediaStream: Sendable {
  let facts: ProbeReport.Stream
  private let secondsPerTick: Double
  /// The times of the frames that show, in ticks and in order. A sound keeps none.
  let stamps: [Int]
  let keyStamps: [Int]
  /// The ticks by which the decoder stamps its frames later than they show.
  private let delay: Int
  /// In seconds of the stream.
  let start, end: Double

  /// Gives nil for a stream without packets.
  init?(_ stream: ProbeReport.Stream?, in report: ProbeReport) {
    guard let stream, let tick = stream.timeBase?.positiveRatio else { return nil }
    (facts, secondsPerTick) = (stream, tick)
    let packets = (report.packets ?? []).filter { $0.streamIndex == stream.index }
    let isSound = stream.codecType == "audio"
    let usual = isSound ? 0 : 1 / (stream.avgFrameRate?.positiveRatio ?? 30)
    // AVI tells only when a frame is decoded. Its stamp is that of the packet which lets it out.
    let isUntimed = !isSound && report.format.formatName == "avi"
    let held = isUntimed ? Double(stream.hasBFrames ?? 0) * usual : 0
    let delay = Int(saturating: (held / tick).rounded())
    self.delay = delay
    let timed = packets.compactMap { packet in
      (isUntimed ? packet.dts.map { $0 &+ delay } : packet.pts).map { (stamp: $0, packet: packet) }
    }.sorted { $0.stamp < $1.stamp }
    let shown = timed.filter { !$0.packet.flags.contains("D") }
    guard let first = shown.first, let last = shown.last else { return nil }
    stamps = isSound ? [] : shown.map(\.stamp).distinct
    keyStamps = isSound ? [] : timed.filter { $0.packet.flags.contains("K") }.map(\.stamp)
    // A sound's first packet may begin with samples that are skipped.
    start =
      Double(isSound ? max(first.stamp, stream.startPts ?? .min) : first.stamp &- delay) * tick
    let length = last.packet.duration.flatMap { $0 > 0 ? Double($0) * tick : nil } ?? usual
    end = max(start, Double(last.stamp &- delay) * tick + length)
  }

  /// The second of the stream at which a frame shows.
  func time(of stamp: Int) -> Double { Double(stamp &- delay) * secondsPerTick }
}
