import Hosting
import ViewTree

public enum UIUserInterfaceStyle: Int, Sendable { case unspecified, light, dark }
public enum UIUserInterfaceSizeClass: Int, Sendable { case unspecified, compact, regular }
public enum UIUserInterfaceLayoutDirection: Int, Sendable { case leftToRight, rightToLeft }

public enum UITraitEnvironmentLayoutDirection: Int, Sendable {
  case unspecified = -1
  case leftToRight, rightToLeft
}

public enum UIUserInterfaceIdiom: Int, Sendable {
  case unspecified = -1
  case phone, pad, tv, carPlay
  case mac = 5
  case vision
}

@MainActor @preconcurrency public protocol UITraitEnvironment: AnyObject {
  var traitCollection: UITraitCollection { get }
  func traitCollectionDidChange(_ previousTraitCollection: UITraitCollection?)
}

open class UITraitCollection: NSObject, @unchecked Sendable {
  private struct Traits: Hashable {
    var style = UIUserInterfaceStyle.unspecified
    var idiom = UIUserInterfaceIdiom.unspecified
    var direction = UITraitEnvironmentLayoutDirection.unspecified
    var horizontal = UIUserInterfaceSizeClass.unspecified,
      vertical = UIUserInterfaceSizeClass.unspecified
    var scale: CGFloat = 0
    var contentSize = UIContentSizeCategory.unspecified
  }

  private let traits: Traits
  private static let active = ThreadLocal<UITraitCollection>()

  private init(_ traits: Traits) { self.traits = traits }

  public override convenience init() { self.init(Traits()) }
  public convenience init(userInterfaceStyle: UIUserInterfaceStyle) {
    self.init(Traits(style: userInterfaceStyle))
  }
  public convenience init(userInterfaceIdiom: UIUserInterfaceIdiom) {
    self.init(Traits(idiom: userInterfaceIdiom))
  }
  public convenience init(layoutDirection: UITraitEnvironmentLayoutDirection) {
    self.init(Traits(direction: layoutDirection))
  }
  public convenience init(horizontalSizeClass: UIUserInterfaceSizeClass) {
    self.init(Traits(horizontal: horizontalSizeClass))
  }
  public convenience init(verticalSizeClass: UIUserInterfaceSizeClass) {
    self.init(Traits(vertical: verticalSizeClass))
  }
  public convenience init(displayScale: CGFloat) { self.init(Traits(scale: displayScale)) }
  public convenience init(preferredContentSizeCategory: UIContentSizeCategory) {
    self.init(Traits(contentSize: preferredContentSizeCategory))
  }

  /// A later collection wins wherever it specifies a trait.
  public convenience init(traitsFrom collections: [UITraitCollection]) {
    let blank = Traits()
    var merged = blank
    func take<Value: Equatable>(_ trait: WritableKeyPath<Traits, Value>) {
      merged[keyPath: trait] =
        collections.map { $0.traits[keyPath: trait] }.last { $0 != blank[keyPath: trait] }
        ?? blank[keyPath: trait]
    }
    take(\.style)
    take(\.idiom)
    take(\.direction)
    take(\.horizontal)
    take(\.vertical)
    take(\.scale)
    take(\.contentSize)
    self.init(merged)
  }

  static var ofScreen: UITraitCollection {
    let settings = Host.settings
    var traits = UITraitCollection(of: settings.device, appearance: settings.appearance).traits
    traits.direction = settings.traits.direction == .rightToLeft ? .rightToLeft : .leftToRight
    traits.contentSize = UIContentSizeCategory(settings.contentSize)
    return UITraitCollection(traits)
  }

  package convenience init(of device: Scene.Device, appearance: Appearance?) {
    self.init(
      Traits(
        style: appearance.map { $0 == .dark ? .dark : .light } ?? .unspecified,
        idiom: device.isWide && device.isTall ? .pad : .phone,
        horizontal: device.isWide ? .regular : .compact,
        vertical: device.isTall ? .regular : .compact, scale: device.scale))
  }

  open class var current: UITraitCollection {
    get { active.value ?? ofScreen }
    set { active.value = newValue }
  }

  open var userInterfaceStyle: UIUserInterfaceStyle { traits.style }
  open var userInterfaceIdiom: UIUserInterfaceIdiom { traits.idiom }
  open var layoutDirection: UITraitEnvironmentLayoutDirection { traits.direction }
  open var horizontalSizeClass: UIUserInterfaceSizeClass { traits.horizontal }
  open var verticalSizeClass: UIUserInterfaceSizeClass { traits.vertical }
  open var displayScale: CGFloat { traits.scale }
  open var preferredContentSizeCategory: UIContentSizeCategory { traits.contentSize }

  var appearance: Appearance { traits.style == .dark ? .dark : .light }

  open func performAsCurrent(_ actions: () -> Void) {
    let before = Self.active.value
    Self.active.value = self
    actions()
    Self.active.value = before
  }

  open func containsTraits(in other: UITraitCollection?) -> Bool {
    other.map { UITraitCollection(traitsFrom: [self, $0]) == self } ?? true
  }

  open func hasDifferentColorAppearance(comparedTo other: UITraitCollection?) -> Bool {
    userInterfaceStyle != other?.userInterfaceStyle
  }

  open override func isEqual(_ object: Any?) -> Bool {
    (object as? UITraitCollection)?.traits == traits
  }
  open override var hash: Int { traits.hashValue }
}
