import Budgeting
import Subprocesses
import ViewTree

/// The sound of a media file.
package struct SoundFile: Sendable {
  let media: MediaFile
  /// What messages call it.
  let name: String
  private let stream: MediaStream

  /// Samples a second, in all mixing.
  static let rate = 48_000.0

  /// Gives nil for a file without sound.
  package init?(_ media: MediaFile, name: String) {
    guard let stream = media.sound else { return nil }
    (self.media, self.name, self.stream) = (media, name, stream)
  }

  package var duration: Double { media.duration }

  /// Starts a decoder, which gives stereo floats without end: the file from a second on, at a speed
  /// and at its own pitch. To play backwards, it has to know the seconds that it will give.
  func decoder(from time: Double, speed: Double, seconds: Double, budget: Budget)
    throws(RenderError) -> (run: ToolRun, lease: MemoryBudget.Lease)
  {
    let reversed = speed < 0 ? min(-speed * seconds, time) : 0
    let from = media.origin + time - reversed
    // Decoders need some packets to settle.
    let seek = media.seeksExactly && time - reversed > 2 ? from - 1 : nil
    try budget.spend(5e7 + (seek == nil ? 2e5 * time : 0), on: .decoding)
    var filters = [
      "atrim=start=\(from.inMicroseconds)", "asetpts=PTS-(\(from))/TB",
      "aresample=\(Int(Self.rate)):async=1:min_hard_comp=0.01:first_pts=0",
      // ffmpeg's own way to stereo would lower mono by 3 dB.
      stream.facts.channels == 1 ? "pan=stereo|c0=c0|c1=c0" : "aformat=channel_layouts=stereo",
      "apad",
    ]
    if speed < 0 {
      filters += ["atrim=end=\(reversed.inMicroseconds)", "areverse", "apad"]
    }
    filters += Self.tempoFilters(abs(speed))
    var arguments = media.input(from: seek) + ["-map", "0:\(stream.facts.index)"]
    arguments += ["-af", filters.joined(separator: ","), "-f", "f32le", "pipe:1"]
    let lease = try budget.lease(8 * Self.rate * reversed)
    return (
      try ToolRun(.ffmpeg, arguments: arguments, files: [media.file], launcher: media.launcher),
      lease
    )
  }

  /// One filter halves or doubles the tempo at most.
  private static func tempoFilters(_ speed: Double) -> [String] {
    guard abs(speed - 1) > 1e-9 else { return [] }
    let step = speed.clamped(to: 0.5...2)
    return ["atempo=\(step)"] + tempoFilters(speed / step)
  }
}
