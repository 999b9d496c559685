import FileAccess
import Pixels
import WorkerThreads

/// Decodes single tiles, on any number of threads.
final class TileDecoder: @unchecked Sendable {
  private let file: FileBytes
  private let header: ImageHeader
  private let size: PixelRect
  private let isLargeJob: Bool
  private let idle = Locked<[ShimReader]>([])

  init(file: FileBytes, header: ImageHeader, size: PixelRect, isLargeJob: Bool) {
    self.isLargeJob = isLargeJob
    self.file = file
    self.header = header
    self.size = size
  }

  func decode(_ item: Int, budget: Budget) throws -> Bitmap {
    let reader = try idle.withLock { $0.popLast() } ?? ShimReader(heif: file)
    reader.header = header
    try reader.select(item: item, ofSize: size)
    let pixels = try Bitmap(size, budget: budget)
    try reader.readItem(into: pixels, isPartOfLargeJob: isLargeJob, budget: budget)
    idle.withLock { $0.append(reader) }
    return pixels
  }
}
