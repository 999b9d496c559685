import Codecs
import Pixels

/// To fit a size, it compresses harder, and then rounds the colours.
struct StillPNG: FrameEncoder {
  private static let levelChoices = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128]

  func encode(_ frames: Frames, settings: EncodingSettings) throws -> EncodedFile {
    let bitmap = try frames.draw(0)
    let encoder = PNGEncoder(bitmap, workers: settings.workers)
    let fast = try encoder.fast()
    guard let limit = settings.maxBytes, fast.count > limit else { return EncodedFile(bytes: fast) }
    let tight = try encoder.tight()
    if tight.count <= limit { return EncodedFile(bytes: tight) }

    let choices = Self.levelChoices
    let best = try settings.search(
      choices.indices, under: limit, sizeAbove: tight.count, lowest: "4 levels per channel"
    ) { try PNGEncoder(bitmap, levels: choices[$0], workers: settings.workers).tight() }
    let loss = "the PNG has \(choices[best.setting]) levels per channel in place of 256"
    return EncodedFile(bytes: best.bytes, warnings: ["to fit \(limit.grouped) bytes, \(loss)"])
  }
}

struct StillJPEG: FrameEncoder {
  func encode(_ frames: Frames, settings: EncodingSettings) throws -> EncodedFile {
    let opaque = try frames.draw(0).matted(on: .white)
    return try settings.bestQuality { try opaque.jpeg(quality: $0) }
  }
}

struct StillWebP: FrameEncoder {
  func encode(_ frames: Frames, settings: EncodingSettings) throws -> EncodedFile {
    let bitmap = try frames.draw(0)
    return try settings.bestQuality {
      try bitmap.webP(quality: $0, budget: settings.workers.budget)
    }
  }
}
