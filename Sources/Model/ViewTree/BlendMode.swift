extension View {
  /// How a view meets what was painted before it. Later releases may add modes.
  public struct BlendMode: Hashable, Sendable, CaseIterable {
    /// The modes in the order of the kernel's.
    package enum Kind: UInt8, CaseIterable {
      case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn
      case hardLight, softLight, difference, exclusion, hue, saturation, color, luminosity
      case plusLighter, plusDarker, destinationOut, destinationIn, sourceAtop
    }

    /// Which mode it is.
    package let kind: Kind

    /// The name, as a scene writes it.
    public var name: String { Self.names[Int(kind.rawValue)] }

    /// Every mode: the 16 of W3C's Compositing and Blending first.
    public static var allCases: [BlendMode] { Kind.allCases.map(BlendMode.init) }

    /// The view covers what is behind it.
    public static var normal: BlendMode { BlendMode(kind: .normal) }
    /// Multiplies the colours, which darkens.
    public static var multiply: BlendMode { BlendMode(kind: .multiply) }
    /// Multiplies their complements, which lightens.
    public static var screen: BlendMode { BlendMode(kind: .screen) }
    /// Multiplies where the backdrop is dark, and screens where it is light.
    public static var overlay: BlendMode { BlendMode(kind: .overlay) }
    /// The lesser of each component.
    public static var darken: BlendMode { BlendMode(kind: .darken) }
    /// The greater of each component.
    public static var lighten: BlendMode { BlendMode(kind: .lighten) }
    /// Brightens the backdrop by the view.
    public static var colorDodge: BlendMode { BlendMode(kind: .colorDodge) }
    /// Darkens the backdrop by the view.
    public static var colorBurn: BlendMode { BlendMode(kind: .colorBurn) }
    /// Multiplies where the view is dark, and screens where it is light.
    public static var hardLight: BlendMode { BlendMode(kind: .hardLight) }
    /// A gentler `hardLight`.
    public static var softLight: BlendMode { BlendMode(kind: .softLight) }
    /// The distance between the colours.
    public static var difference: BlendMode { BlendMode(kind: .difference) }
    /// A `difference` with less contrast.
    public static var exclusion: BlendMode { BlendMode(kind: .exclusion) }
    /// The view's hue, with the backdrop's saturation and luminosity.
    public static var hue: BlendMode { BlendMode(kind: .hue) }
    /// The view's saturation, with the backdrop's hue and luminosity.
    public static var saturation: BlendMode { BlendMode(kind: .saturation) }
    /// The view's hue and saturation, with the backdrop's luminosity.
    public static var color: BlendMode { BlendMode(kind: .color) }
    /// The view's luminosity, with the backdrop's hue and saturation.
    public static var luminosity: BlendMode { BlendMode(kind: .luminosity) }
    /// Adds the light of both.
    public static var plusLighter: BlendMode { BlendMode(kind: .plusLighter) }
    /// Adds the darkness of both.
    public static var plusDarker: BlendMode { BlendMode(kind: .plusDarker) }
    /// Erases the backdrop where the view paints.
    public static var destinationOut: BlendMode { BlendMode(kind: .destinationOut) }
    /// Within the view's bounds, erases the backdrop where the view does not paint.
    public static var destinationIn: BlendMode { BlendMode(kind: .destinationIn) }
    /// Paints only where there is a backdrop.
    public static var sourceAtop: BlendMode { BlendMode(kind: .sourceAtop) }

    private static let names = [
      "normal", "multiply", "screen", "overlay", "darken", "lighten", "colorDodge", "colorBurn",
      "hardLight", "softLight", "difference", "exclusion", "hue", "saturation", "color",
      "luminosity",
      "plusLighter", "plusDarker", "destinationOut", "destinationIn", "sourceAtop",
    ]
  }
}

extension Form<View.BlendMode> {
  /// Also by the names of Core Animation's filters.
  static func blendMode(adding more: [Named<Value>] = []) -> Form {
    let named: [Named<Value>] = Value.allCases.map { ($0.name, $0) } + more
    let short: [Named<Value>] = [
      ("plusL", .plusLighter), ("plusD", .plusDarker), ("destOut", .destinationOut),
      ("destIn", .destinationIn),
    ]
    return choice(named, aliases: named.map { ($0.name + "BlendMode", $0.member) } + short)
  }
}
