import Codecs
import Pixels

/// To fit a size, it compresses harder, and then rounds the colours.
struct StillPNG: StillEncoder {
  private static let levelChoices = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128]

  func encode(_ bitmap: Bitmap, settings: EncodingSettings) throws -> EncodedFile {
    let encoder = PNGEncoder(bitmap, workers: settings.workers)
    let fast = try encoder.fast()
    guard let limit = settings.maxBytes, fast.count > limit else {
      return EncodedFile(bytes: fast, bounds: bitmap.bounds)
    }
    let tight = try encoder.tight()
    if tight.count <= limit { return EncodedFile(bytes: tight, bounds: bitmap.bounds) }

    let choices = Self.levelChoices
    let best = try settings.search(
      choices.indices, under: limit, sizeAbove: tight.count, lowest: "4 levels per channel"
    ) { try PNGEncoder(bitmap, levels: choices[$0], workers: settings.workers).tight() }
    let loss = "the PNG has \(choices[best.setting]) levels per channel in place of 256"
    return EncodedFile(
      bytes: best.bytes, bounds: bitmap.bounds, warnings: ["to fit \(limit.grouped) bytes, \(loss)"]
    )
  }
}

struct StillJPEG: StillEncoder {
  func encode(_ bitmap: Bitmap, settings: EncodingSettings) throws -> EncodedFile {
    let opaque = try bitmap.matted(on: .white)
    let bytes = try settings.bestQuality { try opaque.jpeg(quality: $0, workers: settings.workers) }
    return EncodedFile(bytes: bytes, bounds: bitmap.bounds)
  }
}

struct StillWebP: StillEncoder {
  func encode(_ bitmap: Bitmap, settings: EncodingSettings) throws -> EncodedFile {
    let bytes = try settings.bestQuality {
      try bitmap.webP(quality: $0, budget: settings.workers.budget)
    }
    return EncodedFile(bytes: bytes, bounds: bitmap.bounds)
  }
}
