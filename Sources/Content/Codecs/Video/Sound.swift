import FileAccess
import ViewTree

/// The sound of one video in an export.
package struct Sound: Sendable {
  let video: VideoFile
  private let start: Double
  private let loops: Bool

  static let rate = 48_000

  /// Gives nil for a video without sound.
  package init?(of video: VideoFile, playedAs playing: Image.Video) {
    guard video.hasSound else { return nil }
    self.video = video
    start = playing.start
    loops = playing.loops
  }

  /// The ffmpeg filters that mix some sounds into one stream. They are its inputs from 1.
  static func mix(_ sounds: [Sound], duration: Double) -> String {
    let chains = sounds.enumerated().map {
      "\($1.filters(input: $0 + 1, duration: duration))[s\($0)];"
    }
    let inputs = sounds.indices.map { "[s\($0)]" }.joined()
    return chains.joined() + inputs + "amix=inputs=\(sounds.count):normalize=0"
  }

  /// The sound is cut or padded to the very length of the pictures, so that no loop lets it drift.
  private func filters(input: Int, duration: Double) -> String {
    let survey = video.survey
    let from = Double(survey.stamps[0]) * survey.secondsPerTick + start
    let span = min(survey.playback.duration - start, duration)
    func samples(_ seconds: Double) -> Int {
      max(1, Int(saturating: (seconds * Double(Self.rate)).rounded()))
    }
    let steps = [
      "atrim=start=\(from.inSeconds)", "asetpts=PTS-(\(from))/TB",
      "aresample=\(Self.rate):async=1:min_hard_comp=0.01:first_pts=0",
      "aformat=channel_layouts=stereo", "apad", "atrim=end_sample=\(samples(span))",
      loops && span < duration ? "aloop=loop=-1:size=\(samples(span))" : "apad",
      "atrim=end_sample=\(samples(duration))", "asetpts=N/SR/TB",
    ]
    return "[\(input):\(survey.soundStream ?? 0)]" + steps.joined(separator: ",")
  }
}
