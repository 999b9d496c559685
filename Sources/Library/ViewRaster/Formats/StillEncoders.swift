import Codecs
import Pixels

/// To fit a size, it compresses harder, and then rounds the colours.
struct StillPNG: StillEncoder {
  private static let levelChoices = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128]

  func encode(_ picture: BandedPicture, settings: EncodingSettings) throws -> EncodedFile {
    // With few bands, some threads would have nothing to compress.
    if settings.maxBytes == nil, picture.bands.count >= 2 * settings.workers.count {
      let bytes = try picture.fastPNG(workers: settings.workers)
      return EncodedFile(bytes: bytes, bounds: picture.bounds)
    }
    let bitmap = try picture.painted(budget: settings.workers.budget)
    return try encode(bitmap, bands: picture.bands, settings: settings)
  }

  func encode(_ bitmap: Bitmap, settings: EncodingSettings) throws -> EncodedFile {
    try encode(bitmap, bands: [bitmap.bounds], settings: settings)
  }

  private func encode(_ bitmap: Bitmap, bands: [PixelRect], settings: EncodingSettings) throws
    -> EncodedFile
  {
    let encoder = PNGEncoder(bitmap, workers: settings.workers)
    let fast = try encoder.fast(bands: bands)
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
  func encode(_ picture: BandedPicture, settings: EncodingSettings) throws -> EncodedFile {
    guard settings.maxBytes == nil, let encoder = JPEGEncoder(picture, workers: settings.workers)
    else { return try encode(picture.painted(budget: settings.workers.budget), settings: settings) }
    return EncodedFile(bytes: try encoder.bytes(quality: settings.quality), bounds: picture.bounds)
  }

  func encode(_ bitmap: Bitmap, settings: EncodingSettings) throws -> EncodedFile {
    let encoder = try JPEGEncoder(bitmap, workers: settings.workers)
    return EncodedFile(bytes: try settings.bestQuality(encoder.bytes), bounds: bitmap.bounds)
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
