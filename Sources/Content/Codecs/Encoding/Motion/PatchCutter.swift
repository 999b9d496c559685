import Budgeting
import Pixels
import ViewTree

/// The rectangle of a frame that has to be stored.
struct Patch: Sendable {
  let index: Int
  /// A copy of its own.
  let bitmap: Bitmap
  /// Where the patch lies, from the top left corner of the frame.
  let place: PixelRect
  /// Whether it is laid over the frame before, with transparency for each pixel that stays.
  var isSparse = false
}

/// Cuts from each frame in turn what differs from the frame before.
final class PatchCutter {
  private let movie: Movie
  private let budget: Budget
  private var previous: Bitmap?

  init(_ movie: Movie, budget: Budget) {
    self.movie = movie
    self.budget = budget
  }

  /// A frame that repeats the last gives one pixel. With `mayBeSparse`, an opaque patch is sparse.
  func changes(inFrame index: Int, fromEvenCorner isEven: Bool = false, mayBeSparse: Bool = false)
    throws -> Patch
  {
    let frame = try movie.frame(index)
    guard let previous else {
      self.previous = try cut(movie.bounds, from: frame.bitmap, index: index).bitmap
      return try cut(movie.bounds, from: frame.bitmap, index: index)
    }
    var area = frame.bitmap.differences(
      from: previous, in: frame.changed.intersection(movie.bounds))
    if isEven, !area.isEmpty {
      area.minX -= (area.minX - movie.bounds.minX) % 2
      area.minY -= (area.minY - movie.bounds.minY) % 2
    }
    var patch = try cut(area, from: frame.bitmap, index: index)
    if mayBeSparse, patch.bitmap.isOpaque {
      Canvas(previous, within: patch.bitmap.bounds).markDifferences(from: patch.bitmap)
      Canvas(patch.bitmap).mask(with: previous)
      patch.isSparse = true
    }
    previous.copy(patch.bitmap.bounds, from: frame.bitmap)
    return patch
  }

  /// All that a frame paints, for a format that cannot make a pixel transparent again.
  func ink(inFrame index: Int) throws -> Patch {
    let bitmap = try movie.frame(index).bitmap
    return try cut(index == 0 ? movie.bounds : bitmap.paintedBounds, from: bitmap, index: index)
  }

  private func cut(_ wanted: PixelRect, from frame: Bitmap, index: Int) throws(RenderError) -> Patch
  {
    let corner = PixelRect(width: 1, height: 1).offset(x: movie.bounds.minX, y: movie.bounds.minY)
    let area = wanted.isEmpty ? corner : wanted
    let bitmap = try Bitmap(area, colorSpace: frame.colorSpace, budget: budget)
    bitmap.copy(area, from: frame)
    return Patch(index: index, bitmap: bitmap, place: area.offset(x: -corner.minX, y: -corner.minY))
  }
}
