/// RGB that is told by its primaries and a power curve.
struct Calibration: Sendable {
  /// The x and y of red, green, blue and white. Nil for those of sRGB.
  var gamut: [Double]?
  /// The exponent from a value to its light. Nil for the curve of sRGB.
  var gamma: Double?

  static let sRGBGamut = [0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290]
  static let adobeRGB = Calibration(
    gamut: [0.64, 0.33, 0.21, 0.71, 0.15, 0.06, 0.3127, 0.3290], gamma: 563 / 256)

  var isSRGB: Bool { gamut == nil && gamma == nil }
}

extension Calibration {
  /// Takes a PNG's `gAMA` and `cHRM`, which are zeros where it has none. Nil for sRGB.
  init?(pngGamma: Double, chromaticities: [Double]) {
    let isOwn = zip(chromaticities, Self.sRGBGamut).contains { $0 != 0 && abs($0 - $1) > 0.002 }
    // A gamma of 1/2.2 alone is how the PNG specification has writers say sRGB.
    let isLikeSRGB = pngGamma == 0 || (abs(pngGamma * 2.2 - 1) < 0.02 && !isOwn)
    self.init(gamut: isOwn ? chromaticities : nil, gamma: isLikeSRGB ? nil : 1 / pngGamma)
    if isSRGB { return nil }
  }
}
