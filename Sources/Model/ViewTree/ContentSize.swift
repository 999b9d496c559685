/// A Dynamic Type size, as `UIContentSizeCategory`. It changes the fonts that have a text style.
public enum ContentSize: String, CaseIterable, Sendable {
  case extraSmall, small, medium, large, extraLarge, extraExtraLarge, extraExtraExtraLarge
  case accessibilityMedium, accessibilityLarge, accessibilityExtraLarge
  case accessibilityExtraExtraLarge, accessibilityExtraExtraExtraLarge

  /// The width of a readable line of body text, in points.
  package var readableWidth: Double {
    8 * (84 * Font.TextStyle.body.pointSize(at: self) / 17).rounded()
  }
}

extension Font.TextStyle {
  /// The figures are those of Apple's Human Interface Guidelines.
  package func pointSize(at size: ContentSize) -> Double {
    let sizes: [Double] =
      switch self {
      case .largeTitle: [31, 32, 33, 34, 36, 38, 40, 44, 48, 52, 56, 60]
      case .title1: [25, 26, 27, 28, 30, 32, 34, 38, 43, 48, 53, 58]
      case .title2: [19, 20, 21, 22, 24, 26, 28, 34, 39, 44, 50, 56]
      case .title3: [17, 18, 19, 20, 22, 24, 26, 31, 37, 43, 49, 55]
      case .headline, .body: [14, 15, 16, 17, 19, 21, 23, 28, 33, 40, 47, 53]
      case .callout: [13, 14, 15, 16, 18, 20, 22, 26, 32, 38, 44, 51]
      case .subheadline: [12, 13, 14, 15, 17, 19, 21, 25, 30, 36, 42, 49]
      case .footnote: [12, 12, 12, 13, 15, 17, 19, 23, 27, 33, 38, 44]
      case .caption1: [11, 11, 11, 12, 14, 16, 18, 22, 26, 32, 37, 43]
      case .caption2: [11, 11, 11, 11, 13, 15, 17, 20, 24, 29, 34, 40]
      }
    return sizes[ContentSize.allCases.firstIndex(of: size) ?? 3]
  }
}

extension Font {
  /// What the text styles add to a size to make the step between baselines.
  private static let extraLeading: Curve = [
    11: 2, 12: 4, 13: 5, 21: 5, 22: 6, 29: 6, 30: 7, 37: 7, 38: 8, 44: 8, 47: 9, 53: 9, 55: 10,
  ]

  /// The step between baselines that a text style has at this size, in font sizes.
  package var standardLeading: Double {
    let known = size.clamped(to: 11...60)
    return 1 + Self.extraLeading[known] / known
  }

  /// The font at a Dynamic Type size, given the one at the default size.
  package func scaled(for contentSize: ContentSize) -> Font {
    guard let textStyle else { return self }
    var font = self
    font.size = size * textStyle.pointSize(at: contentSize) / textStyle.pointSize(at: .large)
    return font
  }
}
