import Codecs
import Pixels
import WorkerThreads

/// Finished frames that an encoder may ask for again. They take half of the memory at most, and go
/// as soon as anything else needs it.
final class KeptFrames: MemoryBudget.Spare {
  private let frames = Locked<[Int: (bitmap: Bitmap, lease: MemoryBudget.Lease)]>([:])

  func letGo() { frames.withLock { $0 = [:] } }

  /// The same movie, which keeps each frame that `isWorthKeeping` once it has been painted.
  func keeping(_ movie: Movie, in memory: MemoryBudget, isWorthKeeping: @escaping (Int) -> Bool)
    -> Movie
  {
    let mostFrames = Int(Double(memory.limit / 2) / (4 * movie.bounds.area))
    // A painted frame tells its changes from the last painted one, which a kept one may have followed.
    var wasKept = false
    return movie.drawn { [self] index in
      let (known, count) = frames.withLock { ($0[index]?.bitmap, $0.count) }
      defer { wasKept = known != nil }
      if let known { return Movie.Frame(known, changed: movie.bounds) }
      let frame = try movie.frame(index)
      if count < mostFrames, isWorthKeeping(index),
        let lease = try? memory.lease(Double(frame.bitmap.byteCount))
      {
        let copy = try frame.bitmap.copied()
        frames.withLock { $0[index] = (copy, lease) }
      }
      return wasKept ? Movie.Frame(frame.bitmap, changed: movie.bounds) : frame
    }
  }
}
