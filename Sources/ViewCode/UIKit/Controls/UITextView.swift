import Likenesses

@MainActor @preconcurrency open class NSTextContainer: NSObject {
  open var lineFragmentPadding = CGFloat(FieldLikeness.textViewInsets.left) {
    didSet { owner?.contentDidChange() }
  }
  open var maximumNumberOfLines = 0 { didSet { owner?.label.numberOfLines = maximumNumberOfLines } }
  open var lineBreakMode = NSLineBreakMode.byWordWrapping {
    didSet { owner?.label.lineBreakMode = lineBreakMode }
  }
  fileprivate weak var owner: UITextView?
}

/// A text view at rest: it has no caret and no selection.
open class UITextView: UIScrollView, UITextInputTraits {
  public static let textDidChangeNotification = Notification.Name(
    "UITextViewTextDidChangeNotification")
  public static let textDidBeginEditingNotification = Notification.Name(
    "UITextViewTextDidBeginEditingNotification")
  public static let textDidEndEditingNotification = Notification.Name(
    "UITextViewTextDidEndEditingNotification")

  open var text: String! {
    get { label.text ?? "" }
    set { label.text = newValue }
  }
  open var attributedText: NSAttributedString! {
    get { label.attributedText ?? NSAttributedString(string: "") }
    set { label.attributedText = newValue }
  }
  open var font: UIFont? {
    get { label.font }
    set { label.font = newValue }
  }
  open var textColor: UIColor? {
    get { label.textColor }
    set { label.textColor = newValue }
  }
  open var textAlignment: NSTextAlignment {
    get { label.textAlignment }
    set { label.textAlignment = newValue }
  }
  open var textContainerInset = UIEdgeInsets(.init(x: 0, y: FieldLikeness.textViewInsets.top)) {
    didSet { contentDidChange() }
  }
  open var isEditable = true
  open var isSelectable = true
  open var adjustsFontForContentSizeCategory = false { didSet { adjustFont() } }
  open var hasText: Bool { !text.isEmpty }
  public let textContainer: NSTextContainer
  public var _inputTraits = InputTraits()

  fileprivate let label = UILabel()

  public init(frame: CGRect, textContainer: NSTextContainer?) {
    self.textContainer = textContainer ?? NSTextContainer()
    super.init(frame: frame)
  }

  public override convenience init(frame: CGRect) { self.init(frame: frame, textContainer: nil) }

  public required init?(coder: NSCoder) {
    textContainer = NSTextContainer()
    super.init(coder: coder)
  }

  /// Only a view that does not scroll has a size of its own.
  open override var intrinsicContentSize: CGSize {
    isScrollEnabled
      ? super.intrinsicContentSize
      : sizeThatFits(CGSize(width: autoLayout.askedWidth ?? 0, height: 0))
  }

  open override func sizeThatFits(_ size: CGSize) -> CGSize {
    let sides = insets.left + insets.right
    let own = label.sizeThatFits(
      CGSize(width: size.width > 0 ? max(1, size.width - sides) : 0, height: 0))
    return CGSize(
      width: own.width + sides,
      height: max(own.height, label.font.lineHeight.rounded(.up)) + insets.top + insets.bottom)
  }

  open override func layoutSubviews() {
    super.layoutSubviews()
    contentSize = CGSize(width: bounds.width, height: sizeThatFits(bounds.size).height)
    label.frame = CGRect(origin: .zero, size: contentSize).inset(by: insets)
  }

  override var baselineLabel: UILabel? { isScrollEnabled ? nil : label }

  override func didInitialize() {
    super.didInitialize()
    (backgroundColor, textContainer.owner) = (.systemBackground, self)
    (label.font, label.numberOfLines, label.lineBreakMode, label.lineBreakStrategy) = (
      .systemFont(ofSize: 12), 0, .byWordWrapping, []
    )
    adopt(label) { $0.count }
    label.onTextChange = { [unowned self] in contentDidChange() }
  }

  private var insets: UIEdgeInsets {
    UIEdgeInsets(
      textContainerInset.value.combined(
        with: .init(x: textContainer.lineFragmentPadding, y: 0), by: +))
  }
}
