import Pixels
import Rasterizing
import WorkerThreads

extension Job {
  /// One picture as a file. Unless it needs finishing, the encoder has it painted as it goes.
  func still(by encoder: any StillEncoder, settings: EncodingSettings) throws -> EncodedFile {
    if options.needsFinishing {
      let bitmap = try draw().bitmap
      return try timed(.encode) { try encoder.encode(bitmap, settings: settings) }
    }
    let painting = Locked(Duration.zero)
    let picture = try unpaintedPicture { time in painting.withLock { $0 += time } }
    let file = try timed(.encode) { try encoder.encode(picture, settings: settings) }
    move(painting.withLock { $0 }, from: .encode, to: .paint)
    return file
  }

  /// `didPaint` is told the share of the elapsed time that each painting took.
  private func unpaintedPicture(didPaint: @escaping @Sendable (Duration) -> Void) throws
    -> BandedPicture
  {
    let shot = try composeShot(moves: options.time != nil)
    let framing = shot.framing
    let root = try tree(of: shot.subject, at: options.time)
    let plan = try plan(root, at: shot.subject.path, framing: framing)
    let textures = try plan.map { try self.textures(for: $0, framing: framing) } ?? []
    let hasMargin = framing.content != framing.bounds
    let bands = (hasMargin ? nil : plan?.bands(over: framing.bounds)) ?? [framing.bounds]
    let workers = workers
    return BandedPicture(
      bounds: framing.bounds, colorSpace: colorSpace, bands: bands
    ) { bitmap, budget in
      let start = ContinuousClock.now
      let canvas = Canvas(bitmap, within: framing.content, budget: budget)
      if bitmap.bounds == framing.bounds {
        try plan?.paint(on: canvas, by: framing.toPixels, textures: textures, workers: workers)
        didPaint(.now - start)
      } else {
        try plan?.paint(rows: canvas, bands: bands, by: framing.toPixels, textures: textures)
        didPaint((.now - start) / workers.count)
      }
    }
  }
}

extension ExportOptions {
  /// Whether anything is done to the picture between painting and encoding.
  fileprivate var needsFinishing: Bool {
    trims == true || outline != nil || background != nil || showsDebugOverlay
  }
}
