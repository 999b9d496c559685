extension Color {
  /// An RGB colour space. Both have sRGB's transfer curve and white.
  public enum Space: String, CaseIterable, Sendable {
    /// What every screen shows.
    case sRGB = "srgb"
    /// The wider gamut of a phone's screen and photos.
    case displayP3 = "display-p3"

    /// The rows of the matrices between linear light in the two spaces.
    package static let sRGBToP3: [SIMD3<Double>] = [
      [0.822_461_968_714, 0.177_538_031_286, 0], [0.033_194_198_851, 0.966_805_801_149, 0],
      [0.017_082_630_721, 0.072_397_440_664, 0.910_519_928_615],
    ]
    /// The inverse of `sRGBToP3`.
    package static let p3ToSRGB: [SIMD3<Double>] = [
      [1.224_940_176_281, -0.224_940_176_281, 0], [-0.042_056_954_710, 1.042_056_954_710, 0],
      [-0.019_637_554_590, -0.078_636_045_551, 1.098_273_600_141],
    ]

    /// The light of a value. The curve is mirrored below 0.
    package static func light(of value: Double) -> Double {
      guard abs(value) > 0.04045 else { return value / 12.92 }
      return Double(signOf: value, magnitudeOf: ((abs(value) + 0.055) / 1.055).raised(to: 2.4))
    }

    /// The inverse of `light(of:)`.
    package static func value(of light: Double) -> Double {
      guard abs(light) > 0.04045 / 12.92 else { return light * 12.92 }
      return Double(signOf: light, magnitudeOf: 1.055 * abs(light).raised(to: 1 / 2.4) - 0.055)
    }
  }

  /// Makes a colour from Display P3 components in 0…1. As in UIKit, its own components are those
  /// of extended sRGB, which pass 0 and 1 where sRGB cannot show it.
  public init(displayP3Red red: Double, green: Double, blue: Double, alpha: Double = 1) {
    let own = Self.converted([red, green, blue], by: Space.p3ToSRGB)
    self.init(red: own.x, green: own.y, blue: own.z, alpha: alpha)
  }

  /// Red, green and blue, not cut to the space's gamut.
  @inline(__always)
  package func components(in space: Space) -> SIMD3<Double> {
    let own = SIMD3(red, green, blue)
    return space == .sRGB ? own : Self.converted(own, by: Space.sRGBToP3)
  }

  /// Whether it lies in Display P3, but for rounding.
  var isDisplayable: Bool {
    let wide = components(in: .displayP3)
    return all((wide .> -0.001) .& (wide .< 1.001)) && (0...1).contains(alpha)
  }

  /// The colour itself if a screen can show it, and otherwise cut to sRGB.
  package var broughtIntoRange: Color {
    var color = self
    color.alpha = alpha.clamped(to: 0...1)
    if color.rangeFault == nil || color.isDisplayable { return color }
    let parts = color.components.map { $0.clamped(to: 0...1) }
    return Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts[3])
  }

  private static func converted(_ values: SIMD3<Double>, by rows: [SIMD3<Double>]) -> SIMD3<Double>
  {
    // Greys are the same in both, and stay exact.
    if values.min() == values.max() { return values }
    let light = SIMD3(
      Space.light(of: values.x), Space.light(of: values.y), Space.light(of: values.z))
    func value(_ row: Int) -> Double { Space.value(of: (rows[row] * light).sum()) }
    return SIMD3(value(0), value(1), value(2))
  }
}
