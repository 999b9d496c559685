import CImageLibraries
import Pixels
import ViewTree
import WorkerThreads

/// Writes an animated WebP. The changed rectangles are encoded in parallel, and then joined.
package struct WebPWriter: MovieWriter {
  package init() {}

  /// `grade` is the quality; 100 is lossless.
  package func write(_ movie: Movie, grade: Int, within limit: SizeLimit) throws -> Encoded {
    let budget = limit.workers.budget
    let cutter = PatchCutter(movie, budget: budget)
    let mux = WebPMux()
    var byteCount = 0
    var colorSpace = Color.Space.sRGB
    try limit.workers.pipeline(count: movie.count) {
      try cutter.changes(inFrame: $0, fromEvenCorner: true)
    } transform: { patch in
      let effort = limit.maxBytes == nil ? WebPEffort.quickFrame : .tightFrame
      let picture = try patch.bitmap.bareWebP(quality: grade, effort: effort, budget: budget)
      return (
        index: patch.index, place: patch.place, space: patch.bitmap.colorSpace, picture: picture
      )
    } consume: { frame in
      let milliseconds = movie.ticks(ofFrame: frame.index, perSecond: 1000)
      try mux.add(frame.picture, at: frame.place, milliseconds: milliseconds)
      colorSpace = frame.space
      byteCount += frame.picture.count - 30
      try limit.check(byteCount, frames: frame.index + 1)
    }
    try mux.animate(over: movie.bounds, plays: movie.plays)
    let file = try mux.file(in: colorSpace)
    try limit.check(file.count, frames: movie.count)
    return .bytes(file)
  }
}
