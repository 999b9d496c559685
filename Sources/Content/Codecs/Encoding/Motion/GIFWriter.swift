import CImageLibraries
import CPixels
import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// Writes a GIF. It looks at all frames first, for a palette that they share.
package struct GIFWriter: MovieWriter {
  /// The grade with all colours and dithering. Lower ones have no dithering.
  package static let dithered = 256
  /// Players slow down frames that are shorter than two hundredths of a second.
  package static let highestRate: Double = 50

  package init() {}

  /// `grade` is the number of colours, or `dithered`.
  package func write(_ movie: Movie, grade: Int, within limit: SizeLimit) throws -> Encoded {
    let budget = limit.workers.budget
    let (census, isOpaque) = try survey(movie, workers: limit.workers)
    let palette = try Palette(census, count: min(grade, 255), workers: limit.workers)
    let cutter = PatchCutter(movie, budget: budget)
    var file = Self.head(of: movie, palette: palette)
    try limit.workers.pipeline(count: movie.count) { index in
      try isOpaque ? cutter.changes(inFrame: index, mayBeSparse: true) : cutter.ink(inFrame: index)
    } transform: { patch in
      let indices = palette.indices(of: patch.bitmap, dithers: grade == Self.dithered)
      return (patch.index, try GIFImage.encode(indices, at: patch.place, depth: palette.depth))
    } consume: { index, image in
      // Only disposing of a frame can make a pixel transparent again.
      let flags: UInt8 = (isOpaque ? 1 : 2) << 2 | 1
      let delay = movie.ticks(ofFrame: index, perSecond: 100).littleEndianPair
      file += [0x21, 0xF9, 4, flags] + delay + [Palette.transparent, 0] + image
      try limit.check(file.count + 1, frames: index + 1)
    }
    return .bytes(file + [0x3B])
  }

  /// What stays is counted in the first frame alone, so that frame weighs more.
  private func survey(_ movie: Movie, workers: Workers) throws -> (ColorCensus, isOpaque: Bool) {
    let cutter = PatchCutter(movie, budget: workers.budget)
    let census = ColorCensus()
    var isOpaque = true
    try workers.pipeline(count: movie.count) {
      try cutter.changes(inFrame: $0, mayBeSparse: true)
    } transform: { patch in
      (patch, patch.isSparse || patch.bitmap.isOpaque)
    } consume: { patch, hasNoAlpha in
      isOpaque = isOpaque && hasNoAlpha
      census.add(patch.bitmap, weight: patch.index == 0 ? 1 + movie.count / 4 : 1)
    }
    return (census, isOpaque)
  }

  private static func head(of movie: Movie, palette: Palette) -> [UInt8] {
    let size = movie.bounds.width.littleEndianPair + movie.bounds.height.littleEndianPair
    let screen =
      Array("GIF89a".utf8) + size + [0xF0 | UInt8(palette.depth - 1), 0, 0] + palette.table
    guard movie.plays != 1 else { return screen }
    // The file counts the plays after the first.
    let repeats = max(0, movie.plays - 1).littleEndianPair
    return screen + [0x21, 0xFF, 11] + "NETSCAPE2.0".utf8 + [3, 1] + repeats + [0]
  }
}

/// One image of a GIF, compressed by giflib as if it were a file's only one.
private final class GIFImage {
  private var bytes: [UInt8] = []

  static func encode(_ indices: [UInt8], at place: PixelRect, depth: Int) throws(RenderError)
    -> [UInt8]
  {
    let image = GIFImage()
    let append: OutputFunc = { gif, bytes, count in
      guard let owner = gif?.pointee.UserData else { return 0 }
      Unmanaged<GIFImage>.fromOpaque(owner).takeUnretainedValue().bytes += UnsafeBufferPointer(
        start: bytes, count: Int(count))
      return count
    }
    let failure = RenderError(.system, "giflib could not encode the picture")
    guard let gif = EGifOpen(Unmanaged.passUnretained(image).toOpaque(), append, nil) else {
      throw failure
    }
    let map = GifMakeMapObject(1 << depth, nil)
    defer {
      withExtendedLifetime(image) { _ = EGifCloseFile(gif, nil) }
      GifFreeMapObject(map)
    }
    guard EGifPutScreenDesc(gif, Int32(place.maxX), Int32(place.maxY), 8, 0, map) == GIF_OK else {
      throw failure
    }
    image.bytes = []
    var pixels = indices
    guard
      EGifPutImageDesc(
        gif, Int32(place.minX), Int32(place.minY), Int32(place.width), Int32(place.height), false,
        nil) == GIF_OK, EGifPutLine(gif, &pixels, Int32(clamping: indices.count)) == GIF_OK
    else { throw failure }
    return image.bytes
  }
}

extension Int {
  fileprivate var littleEndianPair: [UInt8] { bigEndianBytes(2).reversed() }
}
