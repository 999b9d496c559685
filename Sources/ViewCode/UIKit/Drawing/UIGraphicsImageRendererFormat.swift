import Hosting

open class UIGraphicsImageRendererFormat: NSObject {
  /// Images are always in sRGB, so there is no `extended`.
  public enum Range: Int, Sendable {
    case unspecified = -1
    case automatic = 0
    case standard = 2
  }

  open var scale = CGFloat(Host.scale)
  open var opaque = false
  open var preferredRange = Range.automatic
  open internal(set) var bounds = CGRect.zero

  public override init() {}

  public convenience init(for traitCollection: UITraitCollection) {
    self.init()
    if traitCollection.displayScale > 0 { scale = traitCollection.displayScale }
  }

  open class func `default`() -> UIGraphicsImageRendererFormat { UIGraphicsImageRendererFormat() }
  open class func preferred() -> UIGraphicsImageRendererFormat { UIGraphicsImageRendererFormat() }
}
