import FileAccess
import ViewTree

/// What a `.colorset` folder holds.
struct ColorSet: Decodable {
  private struct Entry: SetEntry {
    let idiom, locale, widthClass, heightClass: String?
    let appearances: [AppearanceTrait]?
    let color: Value?
  }

  private struct Value: Decodable {
    let colorSpace, reference: String?
    let components: [String: Component]?

    func color() throws(RenderError) -> Color {
      if let reference, let color = Color(reference) { return color }
      let values = components?.compactMapValues(\.fraction) ?? [:]
      let parts = ["red", "green", "blue"].compactMap { values[$0] ?? values["white"] }
      guard parts.count == 3 else {
        throw RenderError(
          .asset,
          reference.map { "unknown colour \($0.quoted)" } ?? "expected three components, or a white"
        )
      }
      let isLinear = colorSpace == "extended-linear-srgb"
      return Color(
        saved: SIMD3(isLinear ? parts.map(Color.Space.value) : parts),
        alpha: components?["alpha"]?.number ?? 1, isDisplayP3: colorSpace == "display-p3")
    }
  }

  /// `"0.435"` is a fraction. `"0x6F"` and `"111"` are levels of 255.
  private struct Component: Decodable {
    let number: Double?
    private let isLevel: Bool

    init(from decoder: any Decoder) throws {
      let text = try (try? String(from: decoder)) ?? String(Double(from: decoder))
      number = Double(text.trimmed).flatMap { $0.isFinite ? $0 : nil }
      isLevel = !text.contains(".")
    }

    var fraction: Double? { number.map { isLevel ? $0 / 255 : $0 } }
  }

  private let colors: [Entry]?

  init(_ contents: FileBytes) throws(RenderError) { try self.init(contents: contents) }

  /// Gives nil for a set that has not been given a colour, as a new project's accent colour.
  func color(for traits: Traits) throws(RenderError) -> Color? {
    func color(in appearance: Appearance) throws(RenderError) -> Color? {
      var traits = traits
      traits.appearance = appearance
      return try (colors ?? []).filter { $0.color != nil }.suiting(traits).first?.color?.color()
    }
    guard let light = try color(in: .light), let dark = try color(in: .dark) else { return nil }
    return light == dark ? light : Color(light: light, dark: dark)
  }
}

extension Color {
  /// A colour as Xcode saves it, in whole levels, so that a scene spells it briefly and exactly.
  package init(saved parts: SIMD3<Double>, alpha: Double, isDisplayP3: Bool) {
    func level(_ fraction: Double) -> Double { (fraction.clamped(to: 0...1) * 255).rounded() / 255 }
    let own = parts.clamped(lowerBound: .zero, upperBound: .one)
    let color =
      isDisplayP3
      ? Color(
        displayP3Red: own.x.rounded(places: 4), green: own.y.rounded(places: 4),
        blue: own.z.rounded(places: 4), alpha: level(alpha))
      : Color(red: own.x, green: own.y, blue: own.z)
    guard color.rangeFault == nil else {
      self = color
      return
    }
    self.init(
      red: level(color.red), green: level(color.green), blue: level(color.blue), alpha: level(alpha)
    )
  }
}
