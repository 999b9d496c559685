import ViewTree
import WorkerThreads

/// Files for the rows of a batch. What many rows use is read once, and what only one row uses is
/// not kept, so that memory does not grow with the rows.
package final class BatchAssets: AssetProvider {
  private let singles: Set<String>
  private let kept = Locked<(assets: [String: Asset], bytes: Int)>(([:], 0))

  private static let capacity = 64 << 20

  /// `singles` are the cells that occur once.
  package init(singles: Set<String>) { self.singles = singles }

  /// Reads a file, or gives it again.
  package func asset(for request: AssetRequest) throws(RenderError) -> Asset {
    if singles.contains(request.name) {
      var asset = try FileAssets().asset(for: request)
      asset.identity = nil
      return asset
    }
    return try kept.withLock { kept throws(RenderError) in
      if let known = kept.assets[request.name] { return known }
      let asset = try FileAssets().asset(for: request)
      guard asset.file == nil, kept.bytes + asset.bytes.buffer.count <= Self.capacity else {
        return asset
      }
      kept.bytes += asset.bytes.buffer.count
      kept.assets[request.name] = asset
      return asset
    }
  }
}
