extension Scene {
  /// Music or speech under the whole scene: M4A, MP3, AAC, WAV, FLAC, Ogg, or a video's sound.
  public struct Audio: Hashable, Sendable {
    /// A path, relative to the scene file, or a `data:` URI.
    @Verbatim public var file: String
    /// The second of the scene at which it begins.
    public var beginTime: Double
    /// The second of the file that is heard first.
    public var start: Double
    /// The second of the file at which it stops.
    public var end: Double?
    /// Whether it plays again from `start`.
    public var loops: Bool
    /// A factor on its level.
    public var volume: Double
    /// The seconds in which it rises from silence, and in which it falls silent as it or the export
    /// ends.
    public var fadeIn, fadeOut: Double

    /// Makes a sound.
    public init(
      _ file: String, beginTime: Double = 0, start: Double = 0, end: Double? = nil,
      loops: Bool = false, volume: Double = 1, fadeIn: Double = 0, fadeOut: Double = 0
    ) {
      self.file = file
      (self.beginTime, self.start, self.end, self.loops) = (beginTime, start, end, loops)
      (self.volume, self.fadeIn, self.fadeOut) = (volume, fadeIn, fadeOut)
    }
  }
}

/// One sound of an export: which parts of its file are heard when.
package struct Voice: Hashable, Sendable {
  /// Its file, its volume and its fades.
  package let audio: Scene.Audio
  /// In order, with the file's seconds as their times. None stands still.
  package let passages: [Passage]

  package init(_ audio: Scene.Audio, passages: [Passage]) {
    (self.audio, self.passages) = (audio, passages)
  }
}

/// Some seconds of the scene in which a clock runs evenly.
package struct Passage: Hashable, Sendable {
  package let span: Range<Double>
  /// The clock's time as the span begins.
  package let time: Double
  /// The file's seconds for each of the scene's.
  package let rate: Double

  package init(_ span: Range<Double>, time: Double = 0, rate: Double = 1) {
    (self.span, self.time, self.rate) = (span, time, rate)
  }
}

extension [Passage] {
  /// Their spans, of which those that touch are one.
  package var joinedSpans: [Range<Double>] {
    reduce(into: []) { spans, passage in
      guard let last = spans.last, passage.span.lowerBound - last.upperBound < 1e-6 else {
        return spans.append(passage.span)
      }
      spans[spans.count - 1] = last.lowerBound..<Swift.max(last.upperBound, passage.span.upperBound)
    }
  }
}
