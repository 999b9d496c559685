import Codecs
import Glibc
import Pixels

extension Job {
  func export() throws -> Export {
    let format = options.format ?? .png
    if let preset = options.preset, !preset.acceptedFormats.contains(format) {
      let accepted = preset.acceptedFormats.map(\.rawValue).joined(separator: " or ")
      warnings.append(
        Diagnostic("the platform of the preset \(preset.name.quoted) refuses \(format.rawValue); it takes \(accepted)"))
    }
    let bitmap = try draw()
    let bytes = try timed(.encode) { try encode(bitmap, as: format) }
    return Export(
      bytes: bytes, format: format, width: bitmap.bounds.width, height: bitmap.bounds.height, warnings: try finish(),
      durations: durations)
  }

  private func encode(_ bitmap: Bitmap, as format: ImageFormat) throws -> [UInt8] {
    switch format {
    case .png: return try png(bitmap)
    case .webp: return try bestQuality { try bitmap.webP(quality: $0, deadline: context.workers.deadline) }
    default:
      let opaque = try bitmap.matted(on: .white)
      return try bestQuality { try opaque.jpeg(quality: $0) }
    }
  }

  private func png(_ bitmap: Bitmap) throws -> [UInt8] {
    let encoder = PNGEncoder(bitmap, workers: context.workers)
    var bytes = try encoder.fast()
    guard let limit = options.maxBytes, bytes.count > limit else { return bytes }
    bytes = try encoder.tight()
    if bytes.count <= limit { return bytes }
    let choices = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128]
    let (choice, reduced) = try search(
      0..<choices.count, under: limit, sizeAbove: bytes.count, lowest: "4 levels per channel"
    ) {
      try PNGEncoder(bitmap, levels: choices[$0], workers: context.workers).tight()
    }
    warnings.append(
      Diagnostic("to fit \(limit.grouped) bytes, the PNG has \(choices[choice]) levels per channel in place of 256"))
    return reduced
  }

  private func bestQuality(_ encode: (Int) throws -> [UInt8]) throws -> [UInt8] {
    let quality = options.quality ?? ExportOptions.defaultQuality
    let bytes = try encode(quality)
    guard let limit = options.maxBytes, bytes.count > limit else { return bytes }
    return try search(1..<quality, under: limit, sizeAbove: bytes.count, lowest: "quality 1", encode).bytes
  }

  /// The highest setting whose file fits, by bisection: at most seven encodes for a hundred settings.
  private func search(
    _ settings: Range<Int>, under limit: Int, sizeAbove: Int, lowest: String, _ encode: (Int) throws -> [UInt8]
  ) throws -> (setting: Int, bytes: [UInt8]) {
    var (open, smallest) = (settings, sizeAbove)
    var best: (setting: Int, bytes: [UInt8])?
    while !open.isEmpty {
      try context.workers.deadline.check()
      let setting = (open.lowerBound + open.upperBound) / 2
      let bytes = try encode(setting)
      smallest = min(smallest, bytes.count)
      if bytes.count <= limit { best = (setting, bytes) }
      open = bytes.count <= limit ? setting + 1..<open.upperBound : open.lowerBound..<setting
    }
    guard let best else {
      throw RenderError(
        .limit,
        "nothing fits in \(limit.grouped) bytes: the smallest file, down to \(lowest), has \(smallest.grouped) bytes")
    }
    return best
  }
}
