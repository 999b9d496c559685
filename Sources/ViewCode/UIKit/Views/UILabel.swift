import Hosting
import ViewTree

open class UILabel: UIView {
  /// What was given as `attributedText`, with the label's own style wherever it had none.
  private var styled: NSMutableAttributedString?
  private var plain: String?
  /// What a control that holds the label does when that changes.
  var onTextChange: (() -> Void)?

  open var text: String? {
    get { styled?.string ?? plain }
    set {
      guard styled != nil || newValue?.verbatim != plain?.verbatim else { return }
      (plain, styled) = (newValue, nil)
      textDidChange()
    }
  }

  /// The label takes the font, the colour and the paragraph style of the first letter as its own.
  open var attributedText: NSAttributedString? {
    get {
      styled.map(NSAttributedString.init(attributedString:))
        ?? plain.map { NSAttributedString(string: $0, attributes: ownAttributes) }
    }
    set {
      (plain, styled) = (nil, nil)
      defer { textDidChange() }
      guard let given = newValue else { return }
      let filled = NSMutableAttributedString(string: given.string, attributes: ownAttributes)
      filled.addAttribute(.paragraphStyle, value: ownStyle(strategy: []), range: filled.whole)
      given.enumerateAttributes(in: given.whole) { attributes, range, _ in
        filled.addAttributes(attributes, range: range)
      }
      let first = given.length == 0 ? [:] : given.attributes(at: 0, effectiveRange: nil)
      if let own = first[.font] as? UIFont { font = own }
      if let own = first[.foregroundColor] as? UIColor { textColor = own }
      if let own = first[.paragraphStyle] as? NSParagraphStyle {
        (textAlignment, lineBreakMode) = (own.alignment, own.lineBreakMode)
      }
      styled = filled
    }
  }

  open var font: UIFont! = .systemFont(ofSize: 17) {
    didSet {
      font = font ?? .systemFont(ofSize: 17)
      restyle(.font, font as UIFont, hasChanged: font != oldValue)
      adjustFont()
    }
  }
  open var textColor: UIColor! = .label {
    didSet {
      textColor = textColor ?? .label
      restyle(.foregroundColor, textColor as UIColor, hasChanged: false)
    }
  }
  open var textAlignment = NSTextAlignment.natural {
    didSet { restyleParagraphs { $0.alignment = textAlignment } }
  }
  open var lineBreakMode = NSLineBreakMode.byTruncatingTail {
    didSet { restyleParagraphs { $0.lineBreakMode = lineBreakMode } }
  }
  open var lineBreakStrategy = NSParagraphStyle.LineBreakStrategy.standard {
    didSet { restyleParagraphs { $0.lineBreakStrategy = lineBreakStrategy } }
  }
  open var numberOfLines = 1 { didSet { if numberOfLines != oldValue { textDidChange() } } }
  open var preferredMaxLayoutWidth: CGFloat = 0 {
    didSet { if preferredMaxLayoutWidth != oldValue { textDidChange() } }
  }
  open var adjustsFontSizeToFitWidth = false { didSet { setNeedsDisplay() } }
  open var minimumScaleFactor: CGFloat = 0 { didSet { setNeedsDisplay() } }
  open var shadowColor: UIColor? { didSet { setNeedsDisplay() } }
  open var shadowOffset = CGSize(width: 0, height: -1) { didSet { setNeedsDisplay() } }
  open var adjustsFontForContentSizeCategory = false { didSet { adjustFont() } }

  open var isEnabled = true { didSet { textDidChange() } }
  open var isHighlighted = false { didSet { textDidChange() } }
  open var highlightedTextColor: UIColor? { didSet { textDidChange() } }

  /// A label's natural side is the interface's, whatever its script.
  private var startsAtRight: Bool { effectiveUserInterfaceLayoutDirection == .rightToLeft }

  override var baselineLabel: UILabel? { self }
  override func didInitialize() { (isUserInteractionEnabled, contentMode) = (false, .redraw) }

  open override var intrinsicContentSize: CGSize {
    size(atWidth: preferredMaxLayoutWidth.native.asLimit ?? autoLayout.askedWidth)
  }
  open override func sizeThatFits(_ size: CGSize) -> CGSize {
    self.size(atWidth: size.width.native.asLimit)
  }
  open override func draw(_ rect: CGRect) { drawText(in: bounds) }

  /// The size is rounded up to whole pixels.
  open func textRect(forBounds bounds: CGRect, limitedToNumberOfLines numberOfLines: Int) -> CGRect
  {
    let natural = metrics(width: bounds.width.native.asLimit, lineLimit: numberOfLines).size
    let scale = Host.scale
    let width = min(bounds.width, (natural.width * scale - 1e-6).rounded(.up) / scale)
    let height = min(bounds.height, (natural.height * scale - 1e-6).rounded(.up) / scale)
    let share: CGFloat = textAlignment == .center ? 0.5 : textAlignment == .right ? 1 : 0
    return CGRect(
      x: bounds.minX + share * (bounds.width - width), y: bounds.minY, width: max(0, width),
      height: max(0, height))
  }

  open func drawText(in rect: CGRect) {
    guard let context = UIGraphicsGetCurrentContext() else { return }
    context.saveGState()
    if let shadowColor {
      context.setShadow(offset: shadowOffset, blur: 0, color: shadowColor.cgColor)
    }
    block(lineLimit: numberOfLines)?.draw(in: rect.value, alignment: .center)
    context.restoreGState()
  }

  func metrics(width: Double?, lineLimit: Int) -> TextMetrics {
    if let known = measured, known.width == width, known.lineLimit == lineLimit {
      return known.metrics
    }
    let metrics = block(lineLimit: lineLimit)?.metrics(width: lineLimit == 1 ? nil : width)
    measured = metrics.map { (width, lineLimit, $0) }
    return metrics ?? TextMetrics(size: .zero, firstBaseline: 0, lastBaseline: 0)
  }

  private var measured: (width: Double?, lineLimit: Int, metrics: TextMetrics)?

  private func size(atWidth width: Double?) -> CGSize {
    let room = CGRect(x: 0, y: 0, width: (numberOfLines == 1 ? nil : width) ?? 1e7, height: 1e7)
    return textRect(forBounds: room, limitedToNumberOfLines: numberOfLines).size
  }

  private func block(lineLimit: Int) -> TextBlock? {
    attributedText.map { given in
      let string = NSMutableAttributedString(attributedString: given)
      if let ink = isEnabled ? isHighlighted ? highlightedTextColor : nil : .tertiaryLabel {
        string.addAttribute(.foregroundColor, value: ink, range: string.whole)
      }
      return TextBlock(string, lineLimit: lineLimit) { [isRight = startsAtRight] text in
        if isRight, text.alignment == .natural { text.alignment = .right }
        (text.adjustsFontSizeToFitWidth, text.minimumScaleFactor) = (
          adjustsFontSizeToFitWidth, minimumScaleFactor.native.clamped(to: 0...1)
        )
      }
    }
  }

  private var ownAttributes: [NSAttributedString.Key: Any] {
    [
      .font: font as UIFont, .foregroundColor: textColor as UIColor,
      .paragraphStyle: ownStyle(strategy: lineBreakStrategy),
    ]
  }

  private func ownStyle(strategy: NSParagraphStyle.LineBreakStrategy) -> NSParagraphStyle {
    let style = NSParagraphStyle()
    style.values = NSParagraphStyle.Values(
      alignment: textAlignment, lineBreakMode: lineBreakMode, lineBreakStrategy: strategy)
    return style
  }

  /// As on iOS, a property that is set later applies to all of an attributed text.
  private func restyle(_ key: NSAttributedString.Key, _ value: Any, hasChanged: Bool) {
    if let styled { styled.addAttribute(key, value: value, range: styled.whole) }
    if hasChanged || styled != nil { textDidChange() } else { setNeedsDisplay() }
  }

  private func restyleParagraphs(_ change: (inout NSParagraphStyle.Values) -> Void) {
    defer { textDidChange() }
    guard let styled else { return }
    NSAttributedString(attributedString: styled).enumerateAttribute(
      .paragraphStyle, in: styled.whole
    ) { old, range, _ in
      let style = NSParagraphStyle()
      style.values = (old as? NSParagraphStyle)?.values ?? style.values
      change(&style.values)
      styled.addAttribute(.paragraphStyle, value: style, range: range)
    }
  }

  private func textDidChange() {
    measured = nil
    onTextChange?()
    setNeedsDisplay()
    invalidateIntrinsicContentSize()
  }
}
