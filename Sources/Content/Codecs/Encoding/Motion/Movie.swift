import FileAccess
import Pixels
import Subprocesses
import ViewTree

/// Frames at an even rate. A writer asks for each when it needs it, and may ask again.
package struct Movie {
  /// A picture that lasts until the next one is asked for.
  package struct Frame {
    package let bitmap: Bitmap
    /// Holds all in which it differs from the one that was asked for before.
    package let changed: PixelRect

    package init(_ bitmap: Bitmap, changed: PixelRect) {
      self.bitmap = bitmap
      self.changed = changed
    }
  }

  /// The bounds of every frame.
  package private(set) var bounds: PixelRect
  package private(set) var count: Int
  /// Frames a second.
  package private(set) var rate: Double
  /// How often it plays; 0 is for ever.
  package var plays = 0
  /// What `Mixer` has made, of the movie's length.
  package var sound: Descriptor?
  /// Whether an MP4 may say by an edit list where its streams start.
  package var allowsEditList = true
  /// What starts ffmpeg.
  package var launcher: any Launcher = LocalLauncher()
  package private(set) var frame: (_ index: Int) throws -> Frame

  /// Makes a movie of one frame at least.
  package init(bounds: PixelRect, count: Int, rate: Double, frame: @escaping (Int) throws -> Frame)
  {
    self.bounds = bounds
    self.count = count
    self.rate = rate
    self.frame = frame
  }

  /// `duration` is in seconds.
  package var duration: Double { Double(count) / rate }

  /// The same time in another number of frames, of which some are left out or repeated.
  package func resampled(to other: Int) -> Movie {
    var movie = drawn { [count, frame] in try frame($0 * count / other) }
    movie.count = other
    movie.rate = other == count ? rate : rate * Double(other) / Double(count)
    return movie
  }

  /// The same frames in other bounds.
  package func resized(to other: PixelRect) -> Movie {
    guard other != bounds else { return self }
    var movie = drawn { [frame] in Frame(try frame($0).bitmap.resized(to: other), changed: other) }
    movie.bounds = other
    return movie
  }

  package func drawn(by frame: @escaping (_ index: Int) throws -> Frame) -> Movie {
    var movie = self
    movie.frame = frame
    return movie
  }

  /// Plays it faster, if it lasts longer than some seconds.
  package mutating func shorten(to seconds: Double) { rate = max(rate, Double(count) / seconds) }

  /// How long a frame shows. Its start and its end are rounded, so that errors do not add up.
  func ticks(ofFrame index: Int, perSecond: Double) -> Int {
    func start(_ index: Int) -> Int { Int((Double(index) * perSecond / rate).rounded()) }
    return start(index + 1) - start(index)
  }
}

/// Turns a movie into the bytes of one file format.
package protocol MovieWriter: Sendable {
  /// What `grade` means is the writer's own. It throws `SizeLimit.exceeded` as soon as it must.
  func write(_ movie: Movie, grade: Int, within limit: SizeLimit) throws -> Encoded
}
