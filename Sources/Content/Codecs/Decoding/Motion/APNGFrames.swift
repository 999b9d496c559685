import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// The frames of an animated PNG. Each is decoded as a small PNG of its own.
struct APNGFrames {
  private struct Control {
    let place: PixelRect
    let delay: Double
    let disposal: ReelFrame.Disposal
    let blends: Bool
    var data: [ByteReader] = []
  }

  /// What follows the size in the header.
  private var format: [UInt8] = []
  private var palette: [UInt8] = []
  private var controls: [Control] = []
  private var plays = 0

  /// Gives nil for a still.
  static func reel(of file: FileBytes, on bounds: PixelRect, limits: Limits) throws(RenderError)
    -> Reel?
  {
    var frames = APNGFrames()
    do {
      try frames.scan(file, limits: limits)
    } catch {
      throw error as? RenderError ?? .broken("PNG", "the file is cut off")
    }
    let all = frames.controls.map { [format = frames.format, palette = frames.palette] control in
      ReelFrame(
        place: control.place, delay: control.delay, blends: control.blends,
        disposal: control.disposal
      ) { bitmap, budget throws(RenderError) in
        let reader = try pngReader(still(of: control, format: format, palette: palette))
        try reader.start(reader.header.bounds, halvings: 0, workers: Workers(budget: budget))
        try reader.read(into: bitmap, bitmap.bounds)
      }
    }
    return Reel(all, on: bounds, plays: frames.plays)
  }

  private mutating func scan(_ file: FileBytes, limits: Limits) throws {
    var reader = try ByteReader(file).advanced(by: 8)
    var isAnimated = false
    while !reader.range.isEmpty {
      let count = try reader.unsigned(4)
      let type = try reader.tag()
      if type == "IEND" || (type == "IDAT" && !isAnimated) { return }
      let body = try reader.take(count)
      try reader.skip(4)
      switch type {
      case "IHDR": format = try body.advanced(by: 8).bytes
      case "PLTE", "tRNS":
        if palette.count + count < 2000 { palette.appendPNGChunk(type, [body.bytes]) }
      case "acTL":
        var count = try body.advanced(by: 4)
        (isAnimated, plays) = (true, try count.unsigned(4))
      case "fcTL": controls.append(try Self.control(in: body))
      case "IDAT", "fdAT":
        // Without a control before it, the default image is no frame.
        guard !controls.isEmpty else { continue }
        controls[controls.count - 1].data.append(try body.advanced(by: type == "fdAT" ? 4 : 0))
      default: break
      }
      try limits.check(imageFrames: controls.count)
    }
  }

  private static func control(in chunk: ByteReader) throws -> Control {
    var fields = try chunk.advanced(by: 4)
    let size = PixelRect(width: try fields.unsigned(4), height: try fields.unsigned(4))
    let place = size.offset(x: try fields.unsigned(4), y: try fields.unsigned(4))
    let ticks = Double(try fields.unsigned(2))
    let ticksPerSecond = Double(try fields.unsigned(2))
    let disposal: ReelFrame.Disposal = [1: .clear, 2: .restore][try fields.unsigned(1)] ?? .keep
    return Control(
      place: place, delay: ticks / (ticksPerSecond == 0 ? 100 : ticksPerSecond), disposal: disposal,
      blends: try fields.unsigned(1) == 1)
  }

  private static func still(of control: Control, format: [UInt8], palette: [UInt8]) -> FileBytes {
    var bytes = [UInt8].pngSignature
    let size = [control.place.width, control.place.height].map { $0.bigEndianBytes(4) }
    bytes.appendPNGChunk("IHDR", size + [format])
    bytes += palette
    bytes.appendPNGChunk("IDAT", control.data.map(\.bytes))
    bytes.appendPNGChunk("IEND", [])
    return FileBytes(bytes)
  }
}
