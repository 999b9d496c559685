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
    /// Paints only where the backdrop is transparent, behind it.
    case destinationOver
    /// Leaves each of the two only where the other is not.
    case xor
    /// Within the view's bounds, replaces the backdrop.
    case copy
    /// Within the view's bounds, leaves the view where there was a backdrop, and nothing else.
    case sourceIn
    /// Within the view's bounds, leaves the view where there was no backdrop, and nothing else.
    case sourceOut
    /// Within the view's bounds, leaves the backdrop over the view, and only where the view paints.
    case destinationAtop

    /// Whether it would erase the backdrop where nothing is painted, and so needs an edge.
    package var isUnbounded: Bool {
      switch self {
      case .destinationIn, .copy, .sourceIn, .sourceOut, .destinationAtop: true
      default: false
      }
    }
  }
}

extension View.BlendMode {
  fileprivate static let shortNames: [(name: String, member: Self)] = [
    ("plusL", .plusLighter), ("plusD", .plusDarker), ("destOut", .destinationOut),
    ("destIn", .destinationIn),
  ]

  /// Finds a mode by the name of its Core Animation filter.
  package init?(filterName name: String) {
    let bare = name.hasSuffix("BlendMode") ? String(name.dropLast(9)) : name
    guard let mode = Self(name: bare) ?? Self.shortNames.first(where: { $0.name == name })?.member
    else { return nil }
    self = mode
  }
}

extension Form<View.BlendMode> {
  /// A mode's name, or that of its Core Animation filter.
  static func blendMode(adding more: [Named<Value>] = []) -> Form {
    let named: [Named<Value>] = Value.allCases.map { ($0.rawValue, $0) } + more
    return choice(
      named, aliases: named.map { ($0.name + "BlendMode", $0.member) } + Value.shortNames)
  }
}
