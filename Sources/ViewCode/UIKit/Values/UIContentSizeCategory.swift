/// Text always has the default size, which is `large`.
public enum UIContentSizeCategory: Comparable, Sendable {
  case unspecified, extraSmall, small, medium, large, extraLarge, extraExtraLarge,
    extraExtraExtraLarge
  case accessibilityMedium, accessibilityLarge, accessibilityExtraLarge,
    accessibilityExtraExtraLarge, accessibilityExtraExtraExtraLarge

  public static let didChangeNotification = Notification.Name(
    "UIContentSizeCategoryDidChangeNotification")

  public var isAccessibilityCategory: Bool { self >= .accessibilityMedium }
}

extension UITraitCollection {
  public var preferredContentSizeCategory: UIContentSizeCategory { .large }
}

/// At the default size, nothing is scaled.
open class UIFontMetrics: NSObject {
  open class var `default`: UIFontMetrics { UIFontMetrics(forTextStyle: .body) }

  public init(forTextStyle style: UIFont.TextStyle) {}

  open func scaledValue(for value: CGFloat, compatibleWith traits: UITraitCollection? = nil)
    -> CGFloat
  { value }

  open func scaledFont(
    for font: UIFont, maximumPointSize: CGFloat = .infinity,
    compatibleWith traits: UITraitCollection? = nil
  ) -> UIFont {
    font.withSize(min(font.pointSize, maximumPointSize))
  }
}
