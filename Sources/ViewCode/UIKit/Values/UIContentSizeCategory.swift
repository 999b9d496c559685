import Hosting
import ViewTree

public enum UIContentSizeCategory: Comparable, CaseIterable, Sendable {
  case unspecified, extraSmall, small, medium, large, extraLarge, extraExtraLarge,
    extraExtraExtraLarge
  case accessibilityMedium, accessibilityLarge, accessibilityExtraLarge,
    accessibilityExtraExtraLarge, accessibilityExtraExtraExtraLarge

  public static let didChangeNotification = Notification.Name(
    "UIContentSizeCategoryDidChangeNotification")

  init(_ value: ContentSize) {
    self = zip(ContentSize.allCases, Self.allCases.dropFirst()).first { $0.0 == value }?.1 ?? .large
  }

  public var isAccessibilityCategory: Bool { self >= .accessibilityMedium }

  var value: ContentSize? {
    zip(ContentSize.allCases, Self.allCases.dropFirst()).first { $0.1 == self }?.0
  }
}

extension UITraitCollection? {
  /// The app's, where the traits do not say.
  var contentSize: ContentSize {
    self?.preferredContentSizeCategory.value ?? Host.settings.contentSize
  }
}

/// Scales by as much as a text style's lines move apart.
open class UIFontMetrics: NSObject {
  private let style: Font

  open class var `default`: UIFontMetrics { UIFontMetrics(forTextStyle: .body) }

  public init(forTextStyle style: UIFont.TextStyle) { self.style = Font(textStyle: style.value) }

  open func scaledValue(for value: CGFloat, compatibleWith traits: UITraitCollection? = nil)
    -> CGFloat
  {
    let factor = style.growth(at: traits.contentSize)
    return factor == 1 ? value : (value * factor * Host.scale).rounded() / Host.scale
  }

  open func scaledFont(
    for font: UIFont, maximumPointSize: CGFloat = .infinity,
    compatibleWith traits: UITraitCollection? = nil
  ) -> UIFont {
    let (base, most) = (font.value, maximumPointSize > 0 ? maximumPointSize.native : .infinity)
    return UIFont(at: traits.contentSize) { [style] size in
      let factor = style.growth(at: size)
      return base.sized(min(most, factor == 1 ? base.size : (base.size * factor).rounded()))
    }
  }
}

extension Font {
  fileprivate func growth(at contentSize: ContentSize) -> Double {
    let grown = scaled(for: contentSize)
    return grown.standardLeading * grown.size / (standardLeading * size)
  }
}
