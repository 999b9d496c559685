/// When the frames of an animated image or a video show.
package struct Playback: Sendable {
  /// The second at which each frame begins, rising from 0.
  package let starts: [Double]
  /// When the last one ends.
  package let duration: Double
  /// How often an image says that it plays; 0 is for ever.
  private let plays: Int

  /// Containers round their times, some to milliseconds.
  private static let slack = 0.001

  /// Makes a playback of one frame at least.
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

  /// The start of the frame that shows after playing from `start` for some seconds. Without
  /// `loops`, the file decides how often it plays.
  package func moment(after seconds: Double, from start: Double, loops: Bool?) -> Double {
    let span = duration - start
    let count = span > Self.slack ? loops.map { $0 ? 0 : 1 } ?? plays : 1
    let lastRound = count == 0 ? .infinity : Double(count - 1)
    let rounds = min(lastRound, ((seconds + Self.slack / 2) / span).rounded(.down))
    return starts[frame(at: start + max(0, seconds - rounds * span))]
  }
}
