import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// Writes an animated PNG in RGBA.
package struct APNGWriter: MovieWriter {
  /// The grade that keeps every level and compresses quickly. Lower ones compress hard.
  package static let quick = 257

  package init() {}

  /// `grade` is the number of levels to a channel, or `quick`.
  package func write(_ movie: Movie, grade: Int, within limit: SizeLimit) throws -> Encoded {
    let cutter = PatchCutter(movie, budget: limit.workers.budget)
    var file: [UInt8] = []
    try limit.workers.pipeline(count: movie.count) {
      try cutter.changes(inFrame: $0, mayBeSparse: true)
    } transform: { patch in
      let encoder = PNGEncoder(
        patch.bitmap, levels: min(grade, 256), keepsAlpha: true, workers: limit.workers.alone)
      return Piece(
        index: patch.index, place: patch.place, blends: patch.isSparse,
        head: patch.index == 0 ? try encoder.header.bytes() : [],
        stream: try grade == Self.quick ? encoder.fastStream() : encoder.tightStream())
    } consume: { frame in
      frame.append(to: &file, of: movie)
      try limit.check(file.count + 12, frames: frame.index + 1)
    }
    file.appendPNGChunk("IEND", [])
    return .bytes(file)
  }
}

private struct Piece: Sendable {
  let index: Int
  let place: PixelRect
  let blends: Bool
  let head: [UInt8]
  let stream: [[UInt8]]

  /// Controls and later frames' data are numbered in one sequence.
  func append(to file: inout [UInt8], of movie: Movie) {
    func long(_ numbers: Int...) -> [[UInt8]] { numbers.map { $0.bigEndianBytes(4) } }
    file += head
    if index == 0 { file.appendPNGChunk("acTL", long(movie.count, movie.plays)) }
    let perSecond = movie.rate == movie.rate.rounded() ? movie.rate : 1000
    let delay = [movie.ticks(ofFrame: index, perSecond: perSecond), Int(perSecond)]
    let geometry = long(max(0, 2 * index - 1), place.width, place.height, place.minX, place.minY)
    file.appendPNGChunk(
      "fcTL", geometry + delay.map { $0.bigEndianBytes(2) } + [[0, blends ? 1 : 0]])
    file.appendPNGChunk(
      index == 0 ? "IDAT" : "fdAT", index == 0 ? stream : long(2 * index) + stream)
  }
}
