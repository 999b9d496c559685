import ViewTree

open class UIFontDescriptor: NSObject, @unchecked Sendable {
  public struct SymbolicTraits: OptionSet, Sendable {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    public static let traitItalic = Self(rawValue: 1), traitBold = Self(rawValue: 2)
  }

  public struct SystemDesign: Hashable, Sendable {
    let value: Font.Design

    public static let `default` = Self(value: .default), rounded = Self(value: .rounded)
    public static let serif = Self(value: .serif), monospaced = Self(value: .monospaced)
  }

  public struct AttributeName: RawRepresentable, Hashable, Sendable {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let family = Self(rawValue: "NSFontFamilyAttribute"),
      name = Self(rawValue: "NSFontNameAttribute")
    public static let size = Self(rawValue: "NSFontSizeAttribute"),
      traits = Self(rawValue: "NSCTFontTraitsAttribute")
    public static let textStyle = Self(rawValue: "NSCTFontUIUsageAttribute")
    public static let featureSettings = Self(rawValue: "NSCTFontFeatureSettingsAttribute")
  }

  public struct FeatureKey: RawRepresentable, Hashable, Sendable {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }
    public init(_ rawValue: String) { self.rawValue = rawValue }

    public static let type = Self("CTFeatureTypeIdentifier"),
      selector = Self("CTFeatureSelectorIdentifier")
    public static let featureIdentifier = type, typeIdentifier = selector
  }

  public enum TraitKey: Sendable { case weight, symbolic }

  let value: Font

  init(_ value: Font) { self.value = value }

  public convenience init(name: String, size: CGFloat) {
    self.init(Font(family: name, size: 12).sized(size))
  }

  public convenience init(fontAttributes: [AttributeName: Any] = [:]) {
    self.init(UIFontDescriptor(Font(size: 12)).addingAttributes(fontAttributes).value)
  }

  open class func preferredFontDescriptor(withTextStyle style: UIFont.TextStyle) -> UIFontDescriptor
  {
    UIFont.preferredFont(forTextStyle: style).fontDescriptor
  }

  open var pointSize: CGFloat { value.size }
  open var postscriptName: String { value.postScriptName }

  open var symbolicTraits: SymbolicTraits {
    SymbolicTraits(value.isItalic ? [.traitItalic] : []).union(
      value.weight.rawValue >= 600 ? .traitBold : [])
  }

  open func object(forKey name: AttributeName) -> Any? {
    switch name {
    case .family: UIFont(value).familyName
    case .name: postscriptName
    case .size: pointSize
    case .traits:
      [TraitKey.weight: CGFloat(value.weight.trait), .symbolic: symbolicTraits.rawValue]
        as [TraitKey: Any]
    case .textStyle: value.textStyle?.rawValue
    default: nil
    }
  }

  open func withSize(_ size: CGFloat) -> UIFontDescriptor { UIFontDescriptor(value.sized(size)) }
  open func withFamily(_ family: String) -> UIFontDescriptor { changed { $0.family = family } }
  open func withDesign(_ design: SystemDesign) -> UIFontDescriptor? {
    value.isSystem ? changed { $0.design = design.value } : nil
  }

  /// The system font's bold is its semibold.
  open func withSymbolicTraits(_ traits: SymbolicTraits) -> UIFontDescriptor? {
    changed { font in
      font.isItalic = traits.contains(.traitItalic)
      guard traits.contains(.traitBold) != symbolicTraits.contains(.traitBold) else { return }
      font.weight = traits.contains(.traitBold) ? font.isSystem ? .semibold : .bold : .regular
    }
  }

  open func addingAttributes(_ attributes: [AttributeName: Any] = [:]) -> UIFontDescriptor {
    func number(_ any: Any?) -> CGFloat? {
      (any as? CGFloat) ?? (any as? UIFont.Weight)?.rawValue ?? (any as? Int).map { CGFloat($0) }
        ?? (any as? Double).map { CGFloat($0) }
        ?? (any as? NSNumber).map { CGFloat($0.doubleValue) }
    }
    let traits = attributes[.traits] as? [TraitKey: Any] ?? [:]
    let styled =
      (traits[.symbolic] as? UInt32).flatMap { withSymbolicTraits(SymbolicTraits(rawValue: $0)) }
      ?? self
    return styled.changed { font in
      if let style = attributes[.textStyle] as? UIFont.TextStyle {
        font = UIFont.preferredFont(forTextStyle: style).value
      }
      if let name = (attributes[.name] ?? attributes[.family]) as? String { font.family = name }
      if let weight = number(traits[.weight]) { font.weight = Font.Weight(trait: weight) }
      font = font.sized(number(attributes[.size]) ?? 0)
      for setting in attributes[.featureSettings] as? [[FeatureKey: Any]] ?? [] {
        font.take(setting)
      }
      let axes =
        attributes[AttributeName(rawValue: kCTFontVariationAttribute)] as? [AnyHashable: Any]
      for (axis, amount) in axes ?? [:] {
        guard let axis = number(axis.base).flatMap({ Int(exactly: Double($0)) }),
          let amount = number(amount)
        else { continue }
        font.setVariation(axis: axis, to: Double(amount))
      }
    }
  }

  private func changed(_ change: (inout Font) -> Void) -> UIFontDescriptor {
    var font = value
    change(&font)
    return UIFontDescriptor(font)
  }
}
