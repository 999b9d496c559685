import CPixels
import Glibc
import ViewTree

/// Brings PQ or HLG down to sRGB.
///
/// Light is measured against BT.2408's diffuse white of 203 nits. Up to half of that it stays as it
/// is, and a shoulder takes in all above, so that no highlight is cut off.
struct ToneMap: Sendable {
  /// The light of each 12-bit sample.
  private let light: [Float]
  /// Linear sRGB for each of red, green and blue, in rows of four.
  private let matrix: [Float]
  private let isSceneLight: Bool

  private static let white: Double = 203

  /// Gives nil unless the coding is HDR.
  init?(_ coding: ColorCoding) {
    guard coding.isHDR else { return nil }
    isSceneLight = coding.transfer == ColorCoding.hybridLogGamma
    let curve = isSceneLight ? Self.hybridLogGamma : Self.perceptualQuantizer
    light = (0..<4096).map { Float(curve(Double($0) / 4095)) }
    let corners: [Float] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
    let primariesAlone = Calibration(gamut: coding.calibration.gamut)
    matrix = ColorProfile(primariesAlone)?.light(of: corners, in: .sRGB) ?? corners
  }

  /// Takes one row of straight BGRA, of 16 bits a sample or of 8.
  func apply(to samples: [UInt32], isWide: Bool, into row: PixelArea) {
    // HLG is shown as on the reference display, whose peak is 1,000 nits.
    let peak = isSceneLight ? Float(1000 / Self.white) : 0
    pixels_tone_map(
      row.pixels, samples, row.width, isWide, light, peak, matrix, ColorTables.encoding)
  }

  /// SMPTE ST 2084, in whites.
  private static func perceptualQuantizer(_ signal: Double) -> Double {
    let root = pow(signal, 1 / 78.84375)
    let ratio = max(0, root - 0.8359375) / (18.8515625 - 18.6875 * root)
    return 10_000 / white * pow(ratio, 1 / 0.1593017578125)
  }

  /// BT.2100's scene light, from 0 to 1.
  private static func hybridLogGamma(_ signal: Double) -> Double {
    guard signal > 0.5 else { return signal * signal / 3 }
    return (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
  }
}
