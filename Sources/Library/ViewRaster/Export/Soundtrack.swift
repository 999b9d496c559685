import Codecs
import FileAccess

extension Pipeline {
  /// All that is heard in the first seconds, as one file for the encoder. Nil if that is nothing.
  func soundtrack(of timeline: Timeline?, lasting seconds: Double) throws -> Descriptor? {
    workers = workers.forNextFrame
    var sounds: [(voice: Voice, file: SoundFile)] = []
    for voice in try timeline?.voices(within: seconds, budget: budget) ?? [] {
      if let file = try content.images.sound(ofVideo: voice.audio.file, budget: budget) {
        sounds.append((voice, file))
      }
    }
    for (index, audio) in scene.audio.enumerated() {
      let file = try content.sound(of: audio, at: index)
      let voice = try Voice(audio, ofFileLasting: file.duration, within: seconds, budget: budget)
      if voice.passages.isEmpty {
        let message = "the sound is not heard in the \(seconds.inSeconds) that the export lasts"
        warnings.append(Diagnostic(message, at: "audio[\(index)]"))
      } else {
        sounds.append((voice, file))
      }
    }
    return try Mixer(sounds)?.mix(seconds: seconds, budget: budget)
  }
}
