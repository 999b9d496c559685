import CPixels
import ViewTree

/// A conversion in which each channel adds its own light, as in Display P3 and most other RGB
/// profiles.
///
/// Little CMS works out that light for every level once. Looking it up is several times faster than
/// its pixel loop.
struct ColorTables: Sendable {
  /// Each level of red, green and blue in turn has four numbers: its linear red, green and blue,
  /// and 0.
  private let light: [Int32]

  /// The level for each step of light, in sRGB and in Display P3.
  static let encoding: [UInt8] = (0...PIXELS_FULL_LIGHT).map { step in
    UInt8(255 * Color.Space.value(of: Double(step) / Double(PIXELS_FULL_LIGHT)) + 0.5)
  }

  /// Nothing here checks that the profile is of that kind.
  init?(from source: ColorProfile, to space: Color.Space) {
    var ramps = [Float](repeating: 0, count: 4 * 768)
    for entry in 0..<768 { ramps[4 * entry + entry / 256] = Float(entry % 256) / 255 }
    guard let results = source.light(of: ramps, in: space) else { return nil }
    light = results.map { Int32(($0.clamped(to: -9...9) * Float(PIXELS_FULL_LIGHT)).rounded()) }
  }

  func apply(to pixels: UnsafeMutableBufferPointer<UInt32>) {
    pixels_convert_color(pixels.baseAddress, pixels.count, light, Self.encoding)
  }
}
