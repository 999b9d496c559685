/// A `CAGradientLayer`'s gradient: laid out in the unit square, then stretched over the bounds.
public struct Gradient: Equatable, Sendable {
  /// How the colours spread from `startPoint`.
  public enum Kind: String, CaseIterable, Sendable {
    /// The colours run along the line to `endPoint`.
    case axial
    /// The colours lie in ellipses, the last of which has the semi-axes `endPoint − startPoint`.
    case radial
    /// The colours run clockwise, starting in the direction of `endPoint`.
    case conic
  }

  /// How the colours spread.
  public var type: Kind
  /// The colours, which blend in sRGB.
  public var colors: [Color]
  /// Where each colour lies, rising in 0…1. Empty spaces them evenly.
  public var locations: [Double]
  /// The start and the end, as fractions of the view's size.
  public var startPoint, endPoint: Point
  /// With either of these, a radial gradient runs from a circle about `startPoint` to one about
  /// `endPoint`, as Core Graphics draws it. They are fractions of the view's size too.
  public var startRadius, endRadius: Double?
  /// Whether the first and the last colour go on beyond such circles. If not, nothing is drawn there.
  public var extendsStart = true, extendsEnd = true

  /// Makes a gradient, from top to bottom by default.
  public init(
    type: Kind = .axial, colors: [Color], locations: [Double] = [],
    startPoint: Point = Point(x: 0.5, y: 0), endPoint: Point = Point(x: 0.5, y: 1)
  ) {
    self.type = type
    self.colors = colors
    self.locations = locations
    self.startPoint = startPoint
    self.endPoint = endPoint
  }
}
