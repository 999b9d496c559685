extension View {
  /// How a view meets what was painted before it. The first 16 are the modes of W3C's Compositing
  /// and Blending.
  public enum BlendMode: String, CaseIterable, Sendable {
    case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn
    case hardLight, softLight, difference, exclusion, hue, saturation, color, luminosity
    /// Adds the light of both.
    case plusLighter
    /// Adds the darkness of both.
    case plusDarker
    /// Erases the backdrop where the view paints.
    case destinationOut
    /// Within the view's bounds, erases the backdrop where the view does not paint.
    case destinationIn
    /// Paints only where there is a backdrop.
    case sourceAtop
  }
}

extension Form<View.BlendMode> {
  /// A mode's name, or that of its Core Animation filter.
  static func blendMode(adding more: [Named<Value>] = []) -> Form {
    let named: [Named<Value>] = Value.allCases.map { ($0.rawValue, $0) } + more
    let short: [Named<Value>] = [
      ("plusL", .plusLighter), ("plusD", .plusDarker), ("destOut", .destinationOut),
      ("destIn", .destinationIn),
    ]
    return choice(named, aliases: named.map { ($0.name + "BlendMode", $0.member) } + short)
  }
}
