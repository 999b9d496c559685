import Hosting
import ViewTree

public typealias _ColorLiteralType = UIColor

open class UIColor: NSObject, _ExpressibleByColorLiteral, @unchecked Sendable {
  private enum Content {
    case plain(CGColor)
    case dynamic((UITraitCollection) -> UIColor)
  }

  private let content: Content

  public override init() { content = .plain(CGColor(gray: 0, alpha: 0)) }
  public required init(cgColor: CGColor) { content = .plain(cgColor) }
  public init(dynamicProvider: @escaping (UITraitCollection) -> UIColor) {
    content = .dynamic(dynamicProvider)
  }
  public convenience init(white: CGFloat, alpha: CGFloat) {
    self.init(cgColor: CGColor(gray: white, alpha: alpha))
  }

  public convenience init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    self.init(cgColor: CGColor(red: red, green: green, blue: blue, alpha: alpha))
  }

  public convenience init(displayP3Red red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat)
  {
    self.init(
      cgColor: CGColor(in: .wide, [red, green, blue].map { $0.clamped(to: 0...1) } + [alpha]))
  }

  public convenience init(hue: CGFloat, saturation: CGFloat, brightness: CGFloat, alpha: CGFloat) {
    func level(at own: CGFloat) -> CGFloat {
      let distance = abs((6 * hue - own).remainder(dividingBy: 6))
      return brightness * (1 - saturation * (distance - 1).clamped(to: 0...1))
    }
    self.init(red: level(at: 0), green: level(at: 2), blue: level(at: 4), alpha: alpha)
  }

  public required convenience init(
    _colorLiteralRed red: Float, green: Float, blue: Float, alpha: Float
  ) {
    self.init(red: CGFloat(red), green: CGFloat(green), blue: CGFloat(blue), alpha: CGFloat(alpha))
  }

  static var accent: UIColor {
    Resources.accent.withLock { $0 }.map(UIColor.init(following:)) ?? .systemBlue
  }

  public convenience init?(named name: String) {
    self.init(named: name, in: nil, compatibleWith: nil)
  }

  public convenience init?(
    named name: String, in bundle: Bundle?, compatibleWith traitCollection: UITraitCollection?
  ) {
    guard let color = Resources.color(named: name, in: bundle) else {
      Host.report(
        "no catalog has the colour \(name.quoted); give its folder to UIHost.addResources")
      return nil
    }
    self.init(following: color)
  }

  convenience init(following color: Color) {
    let (light, dark) = (
      UIColor(cgColor: CGColor(color)), UIColor(cgColor: CGColor(color.resolved(for: .dark)))
    )
    self.init { $0.userInterfaceStyle == .dark ? dark : light }
  }

  open var cgColor: CGColor {
    if case .plain(let color) = content { color } else { resolvedColor(with: .current).cgColor }
  }

  open func resolvedColor(with traitCollection: UITraitCollection) -> UIColor {
    if case .dynamic(let provider) = content {
      provider(traitCollection).resolvedColor(with: traitCollection)
    } else {
      self
    }
  }

  open func withAlphaComponent(_ alpha: CGFloat) -> UIColor {
    guard case .plain(let color) = content else {
      return UIColor { self.resolvedColor(with: $0).withAlphaComponent(alpha) }
    }
    return UIColor(cgColor: color.copy(alpha: alpha) ?? color)
  }

  open func setFill() { UIGraphicsGetCurrentContext()?.setFillColor(cgColor) }
  open func setStroke() { UIGraphicsGetCurrentContext()?.setStrokeColor(cgColor) }

  open func set() {
    setFill()
    setStroke()
  }

  public typealias Component = UnsafeMutablePointer<CGFloat>?

  @discardableResult open func getRed(
    _ red: Component, green: Component, blue: Component, alpha: Component
  ) -> Bool {
    let color = cgColor.extended
    return give([color.red, color.green, color.blue, color.alpha], to: [red, green, blue, alpha])
  }

  @discardableResult open func getWhite(_ white: Component, alpha: Component) -> Bool {
    let grey = cgColor.converted(to: .grey, intent: .defaultIntent, options: nil)
    return give(grey?.components?.map(\.native) ?? [], to: [white, alpha])
  }

  @discardableResult open func getHue(
    _ hue: Component, saturation: Component, brightness: Component, alpha: Component
  ) -> Bool {
    let color = cgColor.extended
    let (red, green, blue) = (color.red, color.green, color.blue)
    let most = max(red, green, blue)
    let span = most - min(red, green, blue)
    let sixths: Double =
      span == 0
      ? 0
      : most == red
        ? (green - blue) / span : most == green ? 2 + (blue - red) / span : 4 + (red - green) / span
    let turn = sixths / 6 + (sixths < 0 ? 1 : 0)
    return give(
      [turn, most > 0 ? span / most : 0, most, color.alpha],
      to: [hue, saturation, brightness, alpha])
  }

  private func give(_ values: [Double], to places: [Component]) -> Bool {
    for (value, place) in zip(values, places) { place?.pointee = value }
    return true
  }

  open override func isEqual(_ object: Any?) -> Bool {
    guard let other = object as? UIColor else { return false }
    guard case .plain(let own) = content, case .plain(let theirs) = other.content else {
      return other === self
    }
    return own == theirs
  }

  open override var hash: Int {
    if case .plain(let color) = content {
      color.hashValue
    } else {
      ObjectIdentifier(self).hashValue
    }
  }
}
