import UIKit
import ViewTree

extension Text {
  /// Reads a string with the current traits. Its first letter gives the style of the whole.
  init(_ string: NSAttributedString, assets: inout [String: Data]) {
    var all: [(text: String, attributes: [NSAttributedString.Key: Any])] = []
    let units = Array(string.string.utf16)
    string.enumerateAttributes(in: NSRange(location: 0, length: string.length)) {
      attributes, range, _ in
      all.append(
        (String(decoding: units[range.location..<NSMaxRange(range)], as: UTF16.self), attributes))
    }
    let runs = all.map { Run($0.text, attributes: $0.attributes, assets: &assets) }
    self.init("", font: runs.first?.font ?? Font(), color: runs.first?.color ?? .black)
    if runs.allSatisfy({ $0.kern == runs[0].kern }) { kern = runs.first?.kern }
    self.runs = runs.map { [self] run in
      var own = run
      (own.font, own.color) = (
        run.font == font ? nil : run.font, run.color == color ? nil : run.color
      )
      if run.kern == kern { own.kern = nil }
      return own
    }
    shadows = [Shadow(all.first?.attributes[.shadow])].compactMap { $0 }
    take(all.first?.attributes[.paragraphStyle] as? NSParagraphStyle ?? .default)
  }

  /// Helvetica, which is the layer's own default, has the system font as its stand-in.
  init?(_ layer: CATextLayer, assets: inout [String: Data]) {
    if let string = layer.string as? NSAttributedString {
      self.init(string, assets: &assets)
    } else if let string = layer.string as? String {
      let size = layer.fontSize
      let given =
        (layer.font as? UIFont)?.withSize(size)
        ?? Platform.fontName(layer.font).flatMap { UIFont(name: $0, size: size) }
      self.init(
        string, font: Font(given ?? .systemFont(ofSize: size), assets: &assets),
        color: layer.foregroundColor.map(Color.init) ?? .clear)
    } else {
      return nil
    }
    let cuts: [CATextLayerTruncationMode: LineBreakMode] = [
      .start: .byTruncatingHead, .middle: .byTruncatingMiddle, .end: .byTruncatingTail,
    ]
    lineBreakMode = cuts[layer.truncationMode] ?? (layer.isWrapped ? .byWordWrapping : .byClipping)
    numberOfLines =
      layer.isWrapped ? 0 : 1 + runs.reduce(0) { $0 + $1.text.filter(\.isNewline).count }
    alignment = Alignment(rawValue: layer.alignmentMode.rawValue) ?? .natural
    (verticalAlignment, lineBreakStrategy) = (.top, .none)
  }

  private mutating func take(_ style: NSParagraphStyle) {
    let alignments: [NSTextAlignment: Alignment] = [
      .left: .left, .center: .center, .right: .right, .justified: .justified,
    ]
    let modes: [LineBreakMode] = [
      .byWordWrapping, .byCharWrapping, .byClipping, .byTruncatingHead, .byTruncatingTail,
      .byTruncatingMiddle,
    ]
    (alignment, lineBreakMode) = (
      alignments[style.alignment] ?? .natural, modes[style.lineBreakMode.rawValue]
    )
    (lineSpacing, lineHeightMultiple) = (
      Double(style.lineSpacing), style.lineHeightMultiple.asLength
    )
    (minimumLineHeight, maximumLineHeight) = (
      style.minimumLineHeight.asLength, style.maximumLineHeight.asLength
    )
    let pushesOut = style.lineBreakStrategy.contains(.pushOut)
    if pushesOut != isPlain { lineBreakStrategy = pushesOut ? .pushOut : .none }
  }
}

extension Text.Shadow {
  /// An `NSShadow`'s blur is two sigmas wide.
  fileprivate init?(_ attribute: Any?) {
    guard let shadow = attribute as? NSShadow, let color = shadow.shadowColor as? UIColor else {
      return nil
    }
    let offset = Point(x: Double(shadow.shadowOffset.width), y: Double(shadow.shadowOffset.height))
    self.init(
      color: Color(color.cgColor), offset: offset, radius: shadow.shadowBlurRadius.asLength / 2)
  }
}

extension Text.Run {
  fileprivate init(
    _ text: String, attributes: [NSAttributedString.Key: Any], assets: inout [String: Data]
  ) {
    func color(_ key: NSAttributedString.Key) -> Color? {
      (attributes[key] as? UIColor).map { Color($0.cgColor) }
    }
    self.init(
      text, font: Font(attributes[.font] as? UIFont ?? .systemFont(ofSize: 12), assets: &assets),
      color: color(.foregroundColor) ?? .black,
      kern: Double(any: attributes[.kern]),
      isUnderlined: Double(any: attributes[.underlineStyle]) ?? 0 != 0)
    isStruckThrough = Double(any: attributes[.strikethroughStyle]) ?? 0 != 0
    (backgroundColor, baselineOffset) = (
      color(.backgroundColor), Double(any: attributes[.baselineOffset]) ?? 0
    )
    guard let attachment = attributes[.attachment] as? NSTextAttachment,
      let picture = attachment.image
    else { return }
    let box =
      attachment.bounds.isEmpty ? CGRect(origin: .zero, size: picture.size) : attachment.bounds
    let tinted =
      picture.renderingMode == .alwaysTemplate
      ? picture.withTintColor(attributes[.foregroundColor] as? UIColor ?? .black) : picture
    // A run's image takes no tint, so it is painted in.
    image = tinted.pngData().map { assets.add($0, as: "image") }
    (self.text, size, baselineOffset) = ("", Rect(box).size, baselineOffset + Double(box.minY))
  }
}

extension Font {
  static let assetKind = "font"

  private static let styles: [UIFont.TextStyle] = [
    .largeTitle, .title1, .title2, .title3, .headline, .body, .callout, .subheadline, .footnote,
    .caption1, .caption2,
  ]

  /// The names of the system font start with a dot. An app's own font joins the assets.
  fileprivate init(_ font: UIFont, assets: inout [String: Data]) {
    let (name, descriptor) = (font.fontName, font.fontDescriptor)
    let traits = descriptor.object(forKey: .traits) as? [UIFontDescriptor.TraitKey: Any]
    let weight =
      Double(any: traits?[.weight]).map(Weight.init(trait:))
      ?? (descriptor.symbolicTraits.contains(.traitBold) ? .bold : .regular)
    self.init(
      size: Double(font.pointSize), weight: weight,
      isItalic: descriptor.symbolicTraits.contains(.traitItalic))
    Platform.copySettings(of: font, to: &self)
    guard name.hasPrefix(".") else {
      family = name
      for file in Platform.files(of: font) { assets.add(file, as: Self.assetKind) }
      return
    }
    let designs: KeyValuePairs<String, Design> = [
      "Rounded": .rounded, "Mono": .monospaced, "NewYork": .serif, "Serif": .serif,
    ]
    design = designs.first { name.contains($0.key) }?.value ?? .default
    let style = descriptor.object(forKey: .textStyle) as? String
    textStyle = Self.styles.firstIndex { $0.rawValue == style }.map { TextStyle.allCases[$0] }
  }
}

extension NSAttributedString {
  /// Whether it has no stroke, one shadow for all, and one paragraph style without room between
  /// paragraphs.
  var fitsOneText: Bool {
    var (styles, shadows, isStroked) = ([NSParagraphStyle](), [Text.Shadow?](), false)
    enumerateAttributes(in: NSRange(location: 0, length: length)) { attributes, _, _ in
      styles.append(attributes[.paragraphStyle] as? NSParagraphStyle ?? .default)
      shadows.append(Text.Shadow(attributes[.shadow]))
      isStroked = isStroked || Double(any: attributes[.strokeWidth]) ?? 0 != 0
    }
    let isUniform = styles.allSatisfy {
      $0 == styles[0] && $0.paragraphSpacing == 0 && $0.paragraphSpacingBefore == 0
    }
    return !isStroked && shadows.allSatisfy { $0 == shadows[0] }
      && (isUniform || !string.contains("\n"))
  }
}

extension [String: Data] {
  /// Adds a file, and gives the name that it has among the assets.
  @discardableResult mutating func add(_ file: Data, as kind: String) -> String {
    if let known = first(where: { $0.value.count == file.count && $0.value == file }) {
      return known.key
    }
    let name = file.withUnsafeBytes { String(naming: kind, withContent: $0) }
    self[name] = file
    return name
  }
}
