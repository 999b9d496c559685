import Glibc
import WorkerThreads

/// Zeroed memory for bitmaps.
///
/// Cards and frames ask for the same large sizes again and again, and fresh pages cost ten times as
/// much as clearing used ones. So a few blocks of the sizes that recur are kept.
enum PixelMemory {
  private struct Spares {
    var blocks: [(start: UnsafeMutableRawPointer, count: Int)] = []
    var recentSizes: [Int] = []
  }

  /// Smaller blocks, such as bands, come from the heap, which reuses them.
  private static let leastMapped = 4 << 20
  private static let mostSpareBytes = 40 << 20
  private static let spares = Locked(Spares())

  static func allocate(_ count: Int) -> UnsafeMutableRawPointer? {
    // A page that `calloc` leaves untouched would fault twice: when it is read, and when written.
    if count < leastMapped { return aligned_alloc(32, count).map { memset($0, 0, count) } }
    if let spare = takeSpare(of: count) { return memset(spare, 0, count) }
    let memory = mmap(nil, count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
    guard memory != MAP_FAILED else { return nil }
    madvise(memory, count, MADV_HUGEPAGE)
    return memory
  }

  static func release(_ start: UnsafeMutableRawPointer, count: Int) {
    if count < leastMapped { return free(start) }
    let isKept = spares.withLock { spares in
      let recurs = spares.recentSizes.count { $0 == count } > 3
      guard recurs, spares.blocks.reduce(count, { $0 + $1.count }) <= mostSpareBytes else {
        return false
      }
      spares.blocks.append((start, count))
      return true
    }
    if !isKept { munmap(start, count) }
  }

  /// If none fits, spares of as many bytes go, so that they do not add to the peak.
  private static func takeSpare(of count: Int) -> UnsafeMutableRawPointer? {
    spares.withLock { spares in
      spares.recentSizes = spares.recentSizes.suffix(31) + [count]
      if let index = spares.blocks.lastIndex(where: { $0.count == count }) {
        return spares.blocks.remove(at: index).start
      }
      var wanted = count
      while wanted > 0, !spares.blocks.isEmpty {
        let oldest = spares.blocks.removeFirst()
        munmap(oldest.start, oldest.count)
        wanted -= oldest.count
      }
      return nil
    }
  }
}
