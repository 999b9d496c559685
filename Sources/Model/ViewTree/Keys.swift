/// The keys of a scene file's top level.
package enum SceneKey: String, CaseIterable, CodingKey {
  case root, size, scale, version, fonts, safeAreaInsets, layoutDirection
  case schema = "$schema"
}

/// The keys of a view, which reading, writing and the JSON Schema share.
package enum ViewKey: String, CaseIterable, CodingKey {
  case id, frame, bounds, center, anchorPoint, contentOffset, transform, sublayerTransform, zPosition, doubleSided
  case subviews
  case backgroundColor, borderWidth, borderColor, cornerRadius, cornerCurve, maskedCorners, clipsToBounds, alpha
  case hidden, mask
  case shadowColor, shadowOpacity, shadowRadius, shadowOffset, shadowPath, backdropBlur, gradient
  case image, imageScale, contentMode, tintColor, magnificationFilter
  case text, attributedText, font, textColor, textAlignment, numberOfLines, lineBreakMode, lineSpacing, kern
  case adjustsFontSizeToFitWidth, minimumScaleFactor, textStroke, language
  case drawing
  case autoresizingMask, constraints, stack, intrinsicContentSize, contentHuggingPriority
  case contentCompressionResistancePriority, layoutMargins, userInteractionEnabled

  /// `CALayer`'s and Swift's names for the same properties.
  package static let aliases: KeyValuePairs<String, ViewKey> = [
    "position": .center, "masksToBounds": .clipsToBounds, "opacity": .alpha, "isHidden": .hidden,
    "isDoubleSided": .doubleSided, "isUserInteractionEnabled": .userInteractionEnabled,
  ]
}

package enum GradientKey: String, CaseIterable, CodingKey {
  case type, colors, locations, startPoint, endPoint
}

package enum ShapeKey: String, CaseIterable, CodingKey {
  case path, fill, fillRule, stroke, lineWidth, lineCap, lineJoin, dash
}

package enum RunKey: String, CaseIterable, CodingKey {
  case text, font, textColor, kern, underline
}

package enum FontKey: String, CaseIterable, CodingKey {
  case family, size, weight, italic
}

package enum StrokeKey: String, CaseIterable, CodingKey {
  case color, width
}

package enum StackKey: String, CaseIterable, CodingKey {
  case axis, spacing, alignment, distribution
}
