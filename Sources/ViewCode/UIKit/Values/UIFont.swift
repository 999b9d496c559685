import Hosting
import Typesetting
import ViewTree

open class UIFont: NSObject, @unchecked Sendable {
  public struct Weight: RawRepresentable, Hashable, Comparable, Sendable {
    public let rawValue: CGFloat

    public init(rawValue: CGFloat) { self.rawValue = rawValue }
    public init(_ rawValue: CGFloat) { self.rawValue = rawValue }
    init(of value: Font.Weight) { rawValue = value.trait }

    public static let ultraLight = Self(of: .ultraLight), thin = Self(of: .thin),
      light = Self(of: .light)
    public static let regular = Self(of: .regular), medium = Self(of: .medium),
      semibold = Self(of: .semibold)
    public static let bold = Self(of: .bold), heavy = Self(of: .heavy), black = Self(of: .black)

    public static func < (a: Self, b: Self) -> Bool { a.rawValue < b.rawValue }
  }

  public struct TextStyle: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }
    private init(_ value: Font.TextStyle) { rawValue = value.rawValue }

    var value: Font.TextStyle { Font.TextStyle(rawValue: rawValue) ?? .body }

    public static let largeTitle = Self(.largeTitle), title1 = Self(.title1),
      title2 = Self(.title2), title3 = Self(.title3)
    public static let headline = Self(.headline), subheadline = Self(.subheadline),
      body = Self(.body), callout = Self(.callout)
    public static let footnote = Self(.footnote), caption1 = Self(.caption1),
      caption2 = Self(.caption2)
  }

  package let value: Font
  /// The font at each Dynamic Type size, if it follows those.
  private let scaling: (@Sendable (ContentSize) -> Font)?

  /// iOS always has these, so apps do not expect nil for them. Another font stands in, with a warning.
  private static let builtIn = [
    "Helvetica", "Arial", "Avenir", "Futura", "Georgia", "GillSans", "Gill Sans", "Menlo",
    "Courier", "Times", "Verdana",
    "Trebuchet", "AmericanTypewriter", "Baskerville", "Didot", "Optima", "Palatino", "Chalk",
    "MarkerFelt", "Noteworthy",
  ]

  init(_ value: Font) {
    (self.value, scaling) = (value, nil)
    super.init()
  }

  init(at contentSize: ContentSize, scaling: @escaping @Sendable (ContentSize) -> Font) {
    (value, self.scaling) = (scaling(contentSize), scaling)
    super.init()
  }

  /// A font as it is at the default size, grown to that of some traits if it has a text style.
  convenience init(preferred font: Font, traits: UITraitCollection? = nil) {
    self.init(at: traits.contentSize) { font.scaled(for: $0) }
  }

  /// Nil if the traits do not change it.
  func adjusted(to traits: UITraitCollection?) -> UIFont? {
    guard let scaling, scaling(traits.contentSize) != value else { return nil }
    return UIFont(at: traits.contentSize, scaling: scaling)
  }

  public convenience init(descriptor: UIFontDescriptor, size: CGFloat) {
    self.init(descriptor.value.sized(size))
  }

  public convenience init?(name: String, size: CGFloat) {
    self.init(Font(family: name, size: 12).sized(size))
    guard metrics?.isSubstitute != false, !Self.builtIn.contains(where: name.hasPrefix) else {
      return
    }
    Host.report("no font has the name \(name.quoted); give its folder to UIHost.addResources")
    return nil
  }

  public static let labelFontSize: CGFloat = 17, buttonFontSize: CGFloat = 18
  public static let systemFontSize: CGFloat = 14, smallSystemFontSize: CGFloat = 12

  open class var familyNames: [String] { HostFonts.families }
  open class func systemFont(ofSize size: CGFloat) -> UIFont {
    systemFont(ofSize: size, weight: .regular)
  }
  open class func boldSystemFont(ofSize size: CGFloat) -> UIFont {
    systemFont(ofSize: size, weight: .semibold)
  }
  open class func italicSystemFont(ofSize size: CGFloat) -> UIFont {
    UIFont(Font(size: 12, isItalic: true).sized(size))
  }

  open class func systemFont(ofSize size: CGFloat, weight: Weight) -> UIFont {
    UIFont(Font(size: 12, weight: Font.Weight(trait: weight.rawValue)).sized(size))
  }

  open class func monospacedDigitSystemFont(ofSize size: CGFloat, weight: Weight) -> UIFont {
    var font = systemFont(ofSize: size, weight: weight).value
    font.features["tnum"] = 1
    return UIFont(font)
  }

  open class func monospacedSystemFont(ofSize size: CGFloat, weight: Weight) -> UIFont {
    var font = systemFont(ofSize: size, weight: weight).value
    font.design = .monospaced
    return UIFont(font)
  }

  open class func preferredFont(forTextStyle style: TextStyle) -> UIFont {
    preferredFont(forTextStyle: style, compatibleWith: nil)
  }

  open class func preferredFont(
    forTextStyle style: TextStyle, compatibleWith traitCollection: UITraitCollection?
  ) -> UIFont {
    UIFont(preferred: Font(textStyle: style.value), traits: traitCollection)
  }

  open func withSize(_ size: CGFloat) -> UIFont { UIFont(value.sized(size)) }

  open var fontDescriptor: UIFontDescriptor { UIFontDescriptor(value) }
  open var fontName: String { value.postScriptName }
  open var familyName: String {
    value.isSystem ? ".AppleSystemUIFont" : metrics?.family ?? value.family
  }
  open var pointSize: CGFloat { value.size }
  open var ascender: CGFloat { metrics?.ascent ?? 0 }
  open var descender: CGFloat { -(metrics?.descent ?? 0) }
  open var capHeight: CGFloat { metrics?.capHeight ?? 0 }
  open var xHeight: CGFloat { metrics?.xHeight ?? 0 }
  open var leading: CGFloat { metrics?.leading ?? 0 }
  open var lineHeight: CGFloat { ascender - descender }

  /// The app's own files of its family.
  package var files: [Data] { HostFonts.files(ofFamily: familyName) }

  private var metrics: FontMetrics? { HostFonts.metrics(of: value) }

  open override func isEqual(_ object: Any?) -> Bool { (object as? UIFont)?.value == value }
  open override var hash: Int { value.hashValue }
}

extension Font {
  var isSystem: Bool { family == Font().family }

  /// The system font has the names that iOS gives it.
  var postScriptName: String {
    guard isSystem else { return family }
    let stems: [Design: String] = [
      .rounded: ".SFUIRounded", .monospaced: ".SFUIMono", .serif: ".NewYork",
    ]
    let style = Self.weightNames.first { $0.value == weight }?.key ?? "regular"
    return "\(stems[design] ?? ".SFUI")-\(style.prefix(1).uppercased() + style.dropFirst())"
      + (isItalic ? "Italic" : "")
  }

  /// As in UIKit, a size of 0 leaves the font's own.
  func sized(_ size: CGFloat) -> Font {
    var font = self
    if size > 0, size.isFinite { font.size = size }
    return font
  }
}
