import ViewTree

/// An image's colours by the code points of ITU-T H.273, as `cICP` and `nclx` give them.
struct ColorCoding: Sendable {
  let primaries: Int
  let transfer: Int
  /// How the samples were turned into luma and chroma; 0 if they were not.
  let matrix: Int
  var isNarrowRGB = false

  static let perceptualQuantizer = 16
  static let hybridLogGamma = 18

  var isHDR: Bool { transfer == Self.perceptualQuantizer || transfer == Self.hybridLogGamma }

  /// Primaries and curves that are unknown count as those of sRGB.
  var calibration: Calibration {
    Calibration(gamut: Self.gamuts[primaries], gamma: [4: 2.2, 5: 2.8, 8: 1, 17: 2.6][transfer])
  }

  /// What the code points ask for that we cannot do.
  var shortfall: String? {
    // Video's curves are shown as sRGB's, as browsers show them. 2 is "unspecified".
    let isLikeSRGB = [1, 2, 6, 13, 14, 15].contains(transfer)
    if primaries != 1, primaries != 2, calibration.gamut == nil {
      return "the colour primaries \(primaries)"
    }
    if !isLikeSRGB, !isHDR, calibration.gamma == nil { return "the transfer curve \(transfer)" }
    if matrix == 3 || matrix == 10 || matrix == 11 || matrix > 12 {
      return "the colour matrix \(matrix)"
    }
    return isNarrowRGB ? "RGB of narrow range" : nil
  }

  private static let gamuts: [Int: [Double]] = [
    4: [0.670, 0.330, 0.210, 0.710, 0.140, 0.080, 0.310, 0.316],
    5: [0.640, 0.330, 0.290, 0.600, 0.150, 0.060, 0.3127, 0.3290],
    6: [0.630, 0.340, 0.310, 0.595, 0.155, 0.070, 0.3127, 0.3290],
    7: [0.630, 0.340, 0.310, 0.595, 0.155, 0.070, 0.3127, 0.3290],
    8: [0.681, 0.319, 0.243, 0.692, 0.145, 0.049, 0.310, 0.316],
    9: [0.708, 0.292, 0.170, 0.797, 0.131, 0.046, 0.3127, 0.3290],
    11: [0.680, 0.320, 0.265, 0.690, 0.150, 0.060, 0.314, 0.351],
    12: [0.680, 0.320, 0.265, 0.690, 0.150, 0.060, 0.3127, 0.3290],
    22: [0.630, 0.340, 0.295, 0.605, 0.155, 0.077, 0.3127, 0.3290],
  ]
}

extension ColorCoding {
  init(_ space: Color.Space) {
    self.init(primaries: space == .sRGB ? 1 : 12, transfer: 13, matrix: 0)
  }

  /// The four bytes of a PNG's chunk.
  var cicp: [UInt8] { [primaries, transfer, matrix, isNarrowRGB ? 0 : 1].map(UInt8.init) }

  /// Reads the four bytes of a PNG's chunk or an ICC profile's tag.
  init?(cicp bytes: some Collection<UInt8>) {
    let codes = bytes.prefix(5).map(Int.init)
    guard codes.count == 4 else { return nil }
    self.init(primaries: codes[0], transfer: codes[1], matrix: codes[2], isNarrowRGB: codes[3] == 0)
  }

  /// Reads an ICC profile that says that its image is HDR.
  init?(hdrProfile profile: [UInt8]) {
    // A tag starts with its type and four zeros.
    guard let start = profile.firstRange(of: Array("cicp\0\0\0\0".utf8))?.upperBound else {
      return nil
    }
    self.init(cicp: profile[start...].prefix(4))
    guard isHDR else { return nil }
  }
}
