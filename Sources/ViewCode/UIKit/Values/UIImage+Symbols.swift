import ViewTree

extension UIImage {
  public enum SymbolScale: Int, Sendable {
    case `default` = -1
    case unspecified, small, medium, large
  }

  /// A likeness has one weight.
  public enum SymbolWeight: Int, Sendable {
    case unspecified, ultraLight, thin, light, regular, medium, semibold, bold, heavy, black
  }

  open class Configuration: NSObject, @unchecked Sendable {}

  public final class SymbolConfiguration: Configuration, @unchecked Sendable {
    private let pointSize: CGFloat?
    private let scale: SymbolScale

    public static let unspecified = SymbolConfiguration(scale: .unspecified)

    private init(size: CGFloat?, scale: SymbolScale) {
      (pointSize, self.scale) = (size.flatMap { $0 > 0 && $0.isFinite ? $0 : nil }, scale)
    }

    public convenience init(
      pointSize: CGFloat, weight: SymbolWeight = .unspecified, scale: SymbolScale = .unspecified
    ) {
      self.init(size: pointSize, scale: scale)
    }
    public convenience init(font: UIFont, scale: SymbolScale = .unspecified) {
      self.init(size: font.pointSize, scale: scale)
    }
    public convenience init(textStyle: UIFont.TextStyle, scale: SymbolScale = .unspecified) {
      self.init(font: .preferredFont(forTextStyle: textStyle), scale: scale)
    }
    public convenience init(scale: SymbolScale) { self.init(size: nil, scale: scale) }
    public convenience init(weight: SymbolWeight) { self.init(size: nil, scale: .unspecified) }

    public func applying(_ other: Configuration?) -> SymbolConfiguration {
      guard let other = other as? SymbolConfiguration else { return self }
      return SymbolConfiguration(
        size: other.pointSize ?? pointSize, scale: other.scale == .unspecified ? scale : other.scale
      )
    }

    /// The `scale` of an image that is drawn for `SystemSymbol.pointSize`.
    var imageScale: Double {
      SystemSymbol.imageScale(pointSize: pointSize?.native, scale: "\(scale)")
    }
  }
}
