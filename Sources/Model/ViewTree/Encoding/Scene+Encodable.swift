extension Scene: Encodable {
  /// Writes the scene format, leaving out what has its default value.
  public func encode(to encoder: any Encoder) throws {
    var keys = encoder.container(keyedBy: SceneKey.self)
    try keys.encode(Self.formatVersion, forKey: .version)
    try keys.encodeIfPresent(size?.numbers, forKey: .size)
    try keys.encode(scale, forKey: .scale, unless: 1)
    try keys.encode(fonts, forKey: .fonts, unless: [])
    try keys.encode(safeAreaInsets.numbers, forKey: .safeAreaInsets, unless: [0, 0, 0, 0])
    try keys.encode(layoutDirection, forKey: .layoutDirection, unless: .leftToRight)
    try keys.encode(root, forKey: .root)
  }
}

extension View: Encodable {
  /// Writes the view in the scene format, leaving out what has its default value.
  public func encode(to encoder: any Encoder) throws {
    var keys = encoder.container(keyedBy: ViewKey.self)
    let plain = View()
    try keys.encodeIfPresent(id, forKey: .id)
    if hasGeometry {
      try keys.encode(bounds.numbers, forKey: .bounds)
      try keys.encode(center.numbers, forKey: .center)
    } else {
      try keys.encode(contentOffset.numbers, forKey: .contentOffset, unless: [0, 0])
    }
    try keys.encode(anchorPoint.numbers, forKey: .anchorPoint, unless: plain.anchorPoint.numbers)
    try keys.encode(transform.numbers, forKey: .transform, unless: plain.transform.numbers)
    try keys.encodeIfPresent(sublayerTransform?.numbers, forKey: .sublayerTransform)
    try keys.encode(zPosition, forKey: .zPosition, unless: 0)
    try keys.encode(isDoubleSided, forKey: .doubleSided, unless: true)
    try keys.encode(backgroundColor, forKey: .backgroundColor, unless: .clear)
    try keys.encode(borderWidth, forKey: .borderWidth, unless: 0)
    try keys.encode(borderColor, forKey: .borderColor, unless: .black)
    try keys.encode(cornerRadius, forKey: .cornerRadius, unless: 0)
    try keys.encode(cornerCurve, forKey: .cornerCurve, unless: plain.cornerCurve)
    if maskedCorners != .all {
      try keys.encode(Corners.names.filter { maskedCorners.contains($0.member) }.map(\.name), forKey: .maskedCorners)
    }
    try keys.encode(clipsToBounds, forKey: .clipsToBounds, unless: false)
    try keys.encode(alpha, forKey: .alpha, unless: 1)
    try keys.encode(isHidden, forKey: .hidden, unless: false)
    try keys.encode(isUserInteractionEnabled, forKey: .userInteractionEnabled, unless: true)
    try keys.encode(backdropBlur, forKey: .backdropBlur, unless: 0)
    try keys.encodeIfPresent(mask, forKey: .mask)
    try keys.encodeIfPresent(gradient, forKey: .gradient)
    try keys.encode(drawing, forKey: .drawing, unless: [])
    try shadow?.encode(into: &keys)
    try image?.encode(into: &keys)
    try text?.encode(into: &keys)
    try layout?.encode(into: &keys)
    try keys.encode(subviews, forKey: .subviews, unless: [])
  }
}

extension Shadow {
  fileprivate func encode(into keys: inout KeyedEncodingContainer<ViewKey>) throws {
    try keys.encode(color, forKey: .shadowColor, unless: .black)
    try keys.encode(opacity, forKey: .shadowOpacity)
    try keys.encode(radius, forKey: .shadowRadius)
    try keys.encode(offset.numbers, forKey: .shadowOffset)
    try keys.encodeIfPresent(path?.svg, forKey: .shadowPath)
  }
}

extension Image {
  fileprivate func encode(into keys: inout KeyedEncodingContainer<ViewKey>) throws {
    try keys.encode(source, forKey: .image)
    try keys.encode(scale, forKey: .imageScale, unless: 1)
    try keys.encode(contentMode, forKey: .contentMode, unless: .scaleToFill)
    try keys.encodeIfPresent(tintColor, forKey: .tintColor)
    try keys.encode(magnificationFilter, forKey: .magnificationFilter, unless: .linear)
  }
}

extension Text {
  fileprivate func encode(into keys: inout KeyedEncodingContainer<ViewKey>) throws {
    if let only = runs.first, runs == [Run(only.text)] {
      try keys.encode(only.text, forKey: .text)
    } else {
      try keys.encode(runs, forKey: .attributedText)
    }
    try keys.encode(font, forKey: .font, unless: Font())
    try keys.encode(color, forKey: .textColor, unless: .black)
    try keys.encode(alignment, forKey: .textAlignment, unless: .natural)
    try keys.encode(numberOfLines, forKey: .numberOfLines, unless: 1)
    try keys.encode(lineBreakMode, forKey: .lineBreakMode, unless: .byTruncatingTail)
    try keys.encode(lineSpacing, forKey: .lineSpacing, unless: 0)
    try keys.encode(kern, forKey: .kern, unless: 0)
    try keys.encode(adjustsFontSizeToFitWidth, forKey: .adjustsFontSizeToFitWidth, unless: false)
    try keys.encode(minimumScaleFactor, forKey: .minimumScaleFactor, unless: 0)
    try keys.encodeIfPresent(stroke, forKey: .textStroke)
    try keys.encodeIfPresent(language, forKey: .language)
  }
}

extension Layout {
  fileprivate func encode(into keys: inout KeyedEncodingContainer<ViewKey>) throws {
    let (hugging, resistance) = (contentHuggingPriority, contentCompressionResistancePriority)
    let flexible = AutoresizingMask.names.filter { autoresizingMask.contains($0.member) }.map(\.name)
    try keys.encode(constraints.map(\.text), forKey: .constraints)
    try keys.encodeIfPresent(stack, forKey: .stack)
    try keys.encode(flexible, forKey: .autoresizingMask, unless: [])
    try keys.encodeIfPresent(intrinsicContentSize?.numbers, forKey: .intrinsicContentSize)
    try keys.encode([hugging.horizontal, hugging.vertical], forKey: .contentHuggingPriority, unless: [250, 250])
    try keys.encode(
      [resistance.horizontal, resistance.vertical], forKey: .contentCompressionResistancePriority, unless: [750, 750])
    try keys.encodeIfPresent(layoutMargins?.numbers, forKey: .layoutMargins)
  }
}
