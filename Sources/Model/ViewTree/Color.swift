/// A colour in extended sRGB, with straight alpha. It may have another value for the dark
/// appearance.
public struct Color: Hashable, Sendable {
  /// The red of the light appearance, in 0…1 unless the colour needs Display P3. Setting red, green
  /// or blue makes the colour the same in both appearances.
  public var red: Double { didSet { variant = Variant() } }
  /// The green of the light appearance.
  public var green: Double { didSet { variant = Variant() } }
  /// The blue of the light appearance.
  public var blue: Double { didSet { variant = Variant() } }
  /// The opacity, in 0…1. Setting it sets that of the dark value too.
  public var alpha: Double {
    didSet {
      guard alpha != oldValue, let dark = variant.dark else { return }
      variant = Variant(dark: dark.withAlphaComponent(alpha))
    }
  }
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
      blue: Double(hex & 255) / 255, alpha: alpha)
  }

  /// Whether two colours are the same in both appearances.
  public static func == (a: Color, b: Color) -> Bool {
    a.red == b.red && a.green == b.green && a.blue == b.blue && a.alpha == b.alpha
      && (a.variant == b.variant || a.resolved(for: .dark) == b.resolved(for: .dark))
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

  /// The colour with its alpha multiplied.
  package func faded(by opacity: Double) -> Color {
    Color(red: red, green: green, blue: blue, alpha: alpha * opacity)
  }
}
