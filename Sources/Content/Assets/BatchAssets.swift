import ViewTree
import WorkerThreads

/// Files for the rows of a batch. What many rows use is read once, and what only one row uses is
/// not kept, so that memory does not grow with the rows.
package final class BatchAssets: AssetProvider {
  private let files: NearbyAssets
  private let singles: Set<Verbatim>
  private let kept = Locked<(assets: [Verbatim: Asset], bytes: Int)>(([:], 0))

  private static let capacity = 64 << 20

  /// `singles` are the cells that occur once.
  package init(_ files: NearbyAssets, singles: Set<Verbatim>) {
    self.files = files
    self.singles = singles
  }

  /// Reads a file, or gives it again.
  package func asset(for request: AssetRequest) throws(RenderError) -> Asset {
    let name = request.name.verbatim
    if singles.contains(name) {
      var asset = try files.asset(for: request)
      asset.identity = nil
      return asset
    }
    return try kept.withLock { kept throws(RenderError) in
      if let known = kept.assets[name] { return known }
      let asset = try files.asset(for: request)
      guard asset.file == nil, kept.bytes + asset.bytes.buffer.count <= Self.capacity else {
        return asset
      }
      kept.bytes += asset.bytes.buffer.count
      kept.assets[name] = asset
      return asset
    }
  }
}
