import CCodecs
import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// Decodes only the columns of a baseline JPEG that show, in bands and in parallel. The pixels are
/// those of decoding it in one go.
struct JPEGBands {
  let file: FileBytes
  let header: ImageHeader

  /// A multiple of any unit and of any reduction.
  private static let height = 384
  /// A smaller image is decoded sooner than it is cut.
  private static let leastPixels: Double = 1_000_000

  /// Gives false if one pass of libjpeg is quicker, or has to judge the file. `area` is in stored
  /// pixels.
  func read(_ area: PixelRect, halvings: Int, into sink: PixelSink, workers: Workers)
    throws(RenderError) -> Bool
  {
    guard header.bounds.area > Self.leastPixels,
      workers.count > 1 || 5 * area.width < 3 * header.bounds.width,
      let cutter = try? JPEGCutter(file, bounds: header.bounds)
    else { return false }
    // Halved chroma is interpolated from the rows on both sides.
    let overlap = cutter.unit.height > 8 ? cutter.unit.height : 0
    let bands = area.bands(ofHeight: Self.height)
    let origin = area.halved(x: halvings, y: halvings)
    let isWhole = Locked(true)
    try workers.pipeline(count: bands.count) {
      index -> (band: PixelRect, cut: PixelRect, file: FileBytes)? in
      let cut = bands[index].outset(x: 0, y: overlap).intersection(header.bounds)
      guard isWhole.withLock({ $0 }), let file = try? cutter.cut(cut) else {
        isWhole.withLock { $0 = false }
        return nil
      }
      return (bands[index], cut, file)
    } transform: { piece in
      guard let (band, cut, file) = piece else { return }
      let reader = try ShimReader(file, format: "JPEG", open: codec_open_jpeg)
      let own = band.offset(x: -cut.minX, y: -cut.minY).halved(x: halvings, y: halvings)
      try reader.start(own, halvings: halvings, workers: workers)
      let place = band.halved(x: halvings, y: halvings).offset(x: -origin.minX, y: -origin.minY)
      try sink.fill(place, by: reader.read)
    } consume: { _ in
    }
    return isWhole.withLock { $0 }
  }
}
