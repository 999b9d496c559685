extension Color {
  /// What a colour holds beside its components. It is one word, so that colours stay plain data.
  @usableFromInline struct Variant: Hashable, Sendable {
    /// The dark components in steps of `unit`, or a negative tag in place of alpha.
    @usableFromInline let values: SIMD4<Int16>

    /// Every value that 8 bits can spell is a whole number of these.
    private static let unit: Double = 255 * 64
    private static let systemTag: Int16 = -2

    @inlinable init() { values = SIMD4(0, 0, 0, -1) }

    init(systemColor index: Int) { values = [Int16(index), 0, 0, Self.systemTag] }

    init(dark: Color) {
      var parts = dark.components.map { $0.clamped(to: -2...2) }
      parts[3] = max(parts[3], 0)
      values = SIMD4(parts.map { Int16(($0 * Self.unit).rounded()) })
    }

    var systemColor: SystemColor? {
      values.w == Self.systemTag ? SystemColor.all[Int(values.x)] : nil
    }

    var dark: Color? {
      if let systemColor { return systemColor.dark }
      let parts = SIMD4<Double>(values) / Self.unit
      return values.w < 0 ? nil : Color(red: parts.x, green: parts.y, blue: parts.z, alpha: parts.w)
    }
  }

  /// Makes a colour that follows the appearance. Its components are those of `light`.
  public init(light: Color, dark: Color) {
    self = light.resolved(for: .light)
    variant = Variant(dark: dark.resolved(for: .dark))
  }

  /// The plain colour that this one is in an appearance.
  public func resolved(for appearance: Appearance) -> Color {
    (appearance == .dark ? variant.dark : nil)
      ?? Color(red: red, green: green, blue: blue, alpha: alpha)
  }

  /// The same colour with another opacity, in both appearances.
  public func withAlphaComponent(_ alpha: Double) -> Color {
    var color = self
    color.alpha = alpha
    return color
  }

  /// The colour as a scene writes it.
  var json: JSONValue {
    if let system = variant.systemColor { return .string(system.name) }
    return variant.dark.map { ["light": plainJSON, "dark": $0.plainJSON] } ?? plainJSON
  }

  private var plainJSON: JSONValue {
    guard rangeFault != nil, isDisplayable else { return JSONValue(numbers: components) }
    let wide = components(in: .displayP3)
    let fields = [wide.x, wide.y, wide.z].map {
      $0.clamped(to: 0...1).rounded(places: 6).compactDescription
    }
    return .string(
      "color(display-p3 \(fields.joined(separator: " ")) / \(alpha.compactDescription))")
  }
}
