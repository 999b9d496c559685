import Budgeting
import FileAccess
import Subprocesses
import ViewTree

/// Adds voices up, a few milliseconds at a time, so that only those that sound have a decoder.
package struct Mixer {
  /// One passage of a voice. Its times are in samples.
  private struct Entry {
    let span: Range<Int>
    let take: Take
    let audio: Scene.Audio
    /// The unbroken sound that it is a part of, whose ends fade.
    let phrase: Range<Int>

    func gain(at sample: Int) -> Float {
      func ramp(_ distance: Int, over seconds: Double) -> Double {
        seconds > 0 ? min(1, Double(distance) / (seconds * SoundFile.rate)) : 1
      }
      let rising = ramp(sample - phrase.lowerBound, over: audio.fadeIn)
      return Float(audio.volume * rising * ramp(phrase.upperBound - sample, over: audio.fadeOut))
    }
  }

  private struct TakeKey: Hashable {
    let file: Verbatim
    let firstSample: Int
    let speed: Double
  }

  private var entries: [Entry] = []
  private let launcher: any Launcher

  /// Every sound that plays has a process.
  private static let mostAtOnce = 12
  /// A thirtieth of a second, which has a budget of its own as a frame does.
  private static let blockSize = 1600

  /// Gives nil if there is nothing to hear.
  package init?(_ sounds: [(voice: Voice, file: SoundFile)]) throws(RenderError) {
    guard let first = sounds.first else { return nil }
    launcher = first.file.media.launcher
    var takes: [TakeKey: Take] = [:]
    for (voice, file) in sounds {
      var phrases = voice.passages.joinedSpans[...]
      for passage in voice.passages where !passage.span.samples.isEmpty {
        phrases = phrases.drop { $0.upperBound <= passage.span.lowerBound }
        let key = TakeKey(
          file: voice.audio.file.verbatim, firstSample: passage.time.samples, speed: passage.rate)
        let take =
          if let known = takes[key] { known } else {
            try Take(file, time: Double(key.firstSample) / SoundFile.rate, speed: passage.rate)
          }
        takes[key] = take
        take.addUse(of: passage.span.samples.count)
        let phrase = (phrases.first ?? passage.span).samples
        entries.append(
          Entry(span: passage.span.samples, take: take, audio: voice.audio, phrase: phrase))
      }
    }
    entries.sort { $0.span.lowerBound < $1.span.lowerBound }
  }

  /// The mix as a file of stereo floats, whose peaks may pass full scale.
  package func mix(seconds: Double, budget: Budget) throws(RenderError) -> Descriptor {
    let output = try launcher.scratchFile()
    var (waiting, sounding) = (entries[...], [Entry]())
    for start in stride(from: 0, to: seconds.samples, by: Self.blockSize) {
      let block = start..<min(start + Self.blockSize, seconds.samples)
      let own = Budget(after: budget)
      while let next = waiting.first, next.span.lowerBound < block.upperBound {
        sounding.append(waiting.removeFirst())
      }
      var sum = [Float](repeating: 0, count: 2 * block.count)
      try add(&sounding, to: &sum, in: block, budget: own)
      try Output.write(sum, toDescriptor: output.number)
      _ = try own.lease(Double(output.size))
    }
    return output
  }

  /// Leaves only the entries that go on after the block.
  private func add(
    _ entries: inout [Entry], to sum: inout [Float], in block: Range<Int>, budget: Budget
  )
    throws(RenderError)
  {
    guard entries.count(where: { $0.span.upperBound > block.upperBound }) <= Self.mostAtOnce else {
      throw RenderError(.limit, "more sounds play at once than the limit of \(Self.mostAtOnce)")
    }
    for entry in entries {
      let (part, origin) = (block.clamped(to: entry.span), entry.span.lowerBound)
      let samples = try entry.take.samples(
        part.lowerBound - origin..<part.upperBound - origin, budget: budget)
      for (offset, sample) in samples.enumerated() where sample.isFinite {
        let gain = entry.gain(at: part.lowerBound + offset / 2)
        sum[2 * (part.lowerBound - block.lowerBound) + offset] += gain * sample
      }
      if entry.span.upperBound <= block.upperBound { entry.take.endUse() }
    }
    entries.removeAll { $0.span.upperBound <= block.upperBound }
  }
}

extension Double {
  /// Seconds as a count of samples.
  fileprivate var samples: Int { Int(saturating: (self * SoundFile.rate).rounded()) }
}

extension Range<Double> {
  fileprivate var samples: Range<Int> { lowerBound.samples..<upperBound.samples }
}
