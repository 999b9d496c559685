import Codecs
import Pixels

/// A format for one picture, and what it gives up to fit a size.
struct StillEncoder: Sendable {
  /// The ways to encode a picture, from the best file down, given the quality that is asked for.
  let ladder: @Sendable (BandedPicture, _ quality: Int) -> Ladder

  /// To fit a size, a PNG is compressed harder, and then its colours are rounded.
  static let png = StillEncoder { picture, _ in
    let fast = EncodingAttempt(encode: { try .bytes(picture.fastPNG(workers: $0.workers)) })
    return [fast]
      + [256, 128, 96, 64, 48, 32, 24, 16, 12, 8, 6, 4].map { levels in
        EncodingAttempt(loss: levels < 256 ? "\(levels) levels per channel in place of 256" : nil) {
          let bitmap = try picture.whole(budget: $0.workers.budget)
          return try .bytes(PNGEncoder(bitmap, levels: levels, workers: $0.workers).tight())
        }
      }
  }

  static let jpeg = StillEncoder { picture, asked in
    qualities(upTo: asked) { quality, limit in
      // Later attempts share one painting.
      if quality < asked { _ = try picture.whole(budget: limit.workers.budget) }
      return try picture.jpeg(quality: quality, workers: limit.workers)
    }
  }

  static let webP = StillEncoder { picture, asked in
    qualities(upTo: asked) { quality, limit in
      try picture.whole(budget: limit.workers.budget).webP(
        quality: quality, budget: limit.workers.budget)
    }
  }

  private static func qualities(
    upTo asked: Int, _ encode: @escaping (_ quality: Int, SizeLimit) throws -> [UInt8]
  ) -> Ladder {
    (1...asked).reversed().map { quality in
      EncodingAttempt(loss: quality < asked ? "quality \(quality)" : nil, isLossExpected: true) {
        try .bytes(encode(quality, $0))
      }
    }
  }
}
