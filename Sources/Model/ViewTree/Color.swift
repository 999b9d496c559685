/// A colour in extended sRGB, with straight alpha. It may have another value for the dark
/// appearance.
public struct Color: Hashable, Sendable {
  /// The components, each in 0…1 unless the colour needs Display P3.
  public var red, green, blue, alpha: Double
  @usableFromInline var variant: Variant

  /// Makes a colour from components in 0…1.
  @inlinable public init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
    self.red = red
    self.green = green
    self.blue = blue
    self.alpha = alpha
    variant = Variant()
  }

  /// Makes a colour from a number written as 0xRRGGBB.
  @inlinable public init(hex: UInt32, alpha: Double = 1) {
    self.init(
      red: Double(hex >> 16 & 255) / 255, green: Double(hex >> 8 & 255) / 255,
      blue: Double(hex & 255) / 255,
      alpha: alpha)
  }

  /// No colour.
  public static var clear: Color { Color(red: 0, green: 0, blue: 0, alpha: 0) }
  /// Opaque black.
  public static var black: Color { Color(red: 0, green: 0, blue: 0) }
  /// Opaque white.
  public static var white: Color { Color(red: 1, green: 1, blue: 1) }

  /// Whether two colours have the same components, and were given the same dark value if any.
  public static func == (a: Color, b: Color) -> Bool {
    a.red == b.red && a.green == b.green && a.blue == b.blue && a.alpha == b.alpha
      && (a.variant == b.variant || a.variant.dark == b.variant.dark)
  }

  /// Hashes the components.
  public func hash(into hasher: inout Hasher) { hasher.combine(SIMD4(red, green, blue, alpha)) }

  var components: [Double] { [red, green, blue, alpha] }

  /// The message for a component that lies outside 0…1.
  package var rangeFault: String? {
    let isInRange = min(red, green, blue, alpha) >= 0 && max(red, green, blue, alpha) <= 1
    if isInRange, !(red + green + blue + alpha).isNaN { return nil }
    let wrong = components.first { !(0...1).contains($0) } ?? .nan
    let advice = "above 1; divide by 255, or write \"rgb(r, g, b)\""
    let problem = wrong > 1 ? advice : wrong < 0 ? "below 0" : "not a number"
    return "expected colour components from 0 to 1, but \(wrong.compactDescription) is \(problem)"
  }

  /// With its alpha multiplied.
  package func faded(by opacity: Double) -> Color {
    Color(red: red, green: green, blue: blue, alpha: alpha * opacity)
  }
}
