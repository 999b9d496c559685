/// A layer's shadow. Its offset and blur are in the view's own space, so they turn and scale with
/// it.
public struct Shadow: Equatable, Sendable {
  /// The colour, whose alpha is multiplied by `opacity`.
  public var color: Color
  /// The strength, in 0…1.
  public var opacity: Double
  /// The sigma of the blur, in points. As on iOS, the blur ends at twice this distance.
  public var radius: Double
  /// How far the shadow is moved. Positive `y` is down.
  public var offset: Point
  /// The outline that casts it, in zero-origin coordinates. Without one, all that the view paints
  /// casts it.
  public var path: Path?

  /// Makes a shadow, with `CALayer`'s defaults.
  public init(
    color: Color = .black, opacity: Double, radius: Double = 3, offset: Point = Point(x: 0, y: -3),
    path: Path? = nil
  ) {
    self.color = color
    self.opacity = opacity
    self.radius = radius
    self.offset = offset
    self.path = path
  }
}

extension Shadow {
  /// iOS ends the blur at this many sigmas.
  package static let cutOff: Double = 2

  /// A little past the cut-off, since blurring at a reduced size softens it.
  package var reach: Double { 1.2 * Self.cutOff * max(0, radius) }

  /// All that the shadow darkens, given all that its view paints.
  package func extent(castBy body: Rect) -> Rect {
    let silhouette = path?.bounds ?? body
    return silhouette.isEmpty ? .zero : silhouette.offset(by: offset).outset(by: reach)
  }
}

extension Shadow {
  package init(_ letters: Text.Shadow) {
    self.init(color: letters.color, opacity: 1, radius: letters.radius, offset: letters.offset)
  }
}

extension Text {
  /// How far from a letter its shadows reach.
  package var shadowReach: Double {
    shadows.lazy.map { ViewTree.Shadow($0).reach + $0.offset.length }.max() ?? 0
  }
}

extension View {
  /// The shadow, unless it is clear or the view's own clip hides it.
  package var shownShadow: Shadow? {
    guard !clipsToBounds, let shadow, shadow.opacity * shadow.color.alpha > 0 else { return nil }
    return shadow
  }
}
