/// When the frames of an animated image or a video show.
package struct Playback: Sendable {
  /// The second at which each frame begins, rising from 0. It is empty for what is drawn at any time.
  package let starts: [Double]
  /// When the last one ends.
  package let duration: Double
  /// How often an image says that it plays; 0 is for ever.
  package let plays: Int

  /// Containers round their times, some to milliseconds.
  package static let slack = 0.001

  /// Makes a playback.
  package init(starts: [Double], duration: Double, plays: Int = 0) {
    self.plays = plays
    self.starts = starts
    self.duration = duration
  }

  /// The frame that shows at a second of the file.
  package func frame(at time: Double) -> Int {
    let next = starts.partitionPoint { $0 <= time }
    let isEarly = next < starts.count && starts[next] - time < Self.slack
    return isEarly && (next == 0 || starts[next - 1] != time) ? next : max(0, next - 1)
  }

  /// The start of the frame that shows at a second of a part of the file. A frame that begins where
  /// the part ends is no part of it.
  package func moment(at time: Double, of part: ClosedRange<Double>) -> Double {
    guard !starts.isEmpty else { return time }
    let last = max(frame(at: part.lowerBound), frame(at: part.upperBound - 2 * Self.slack))
    return starts[min(frame(at: time), last)]
  }
}
