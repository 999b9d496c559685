import Hosting
import Likenesses

/// A field at rest: it has no caret, and is never being edited.
open class UITextField: UIControl, UITextInputTraits {
  public enum BorderStyle: Int, Sendable { case none, line, bezel, roundedRect }
  public enum ViewMode: Int, Sendable { case never, whileEditing, unlessEditing, always }
  public enum DidEndEditingReason: Int, Sendable { case committed }

  public static let textDidChangeNotification = Notification.Name(
    "UITextFieldTextDidChangeNotification")
  public static let textDidBeginEditingNotification = Notification.Name(
    "UITextFieldTextDidBeginEditingNotification")
  public static let textDidEndEditingNotification = Notification.Name(
    "UITextFieldTextDidEndEditingNotification")

  open var text: String? {
    get { content.text ?? "" }
    set { content.text = newValue }
  }
  open var attributedText: NSAttributedString? {
    get { content.attributedText }
    set { content.attributedText = newValue }
  }
  open var font: UIFont? {
    get { content.font }
    set { content.font = newValue }
  }
  open var textColor: UIColor? {
    get { content.textColor }
    set { content.textColor = newValue }
  }
  open var textAlignment: NSTextAlignment {
    get { content.textAlignment }
    set { content.textAlignment = newValue }
  }
  open var placeholder: String? {
    get { hint?.string }
    set { hint = newValue.map(NSAttributedString.init(string:)) }
  }
  open var attributedPlaceholder: NSAttributedString? {
    get { hint }
    set { hint = newValue }
  }

  open var borderStyle = BorderStyle.none { didSet { contentDidChange() } }
  open var isSecureTextEntry = false { didSet { contentDidChange() } }
  open var adjustsFontSizeToFitWidth = false { didSet { contentDidChange() } }
  open var minimumFontSize: CGFloat = 0 { didSet { contentDidChange() } }
  open var leftView: UIView? { didSet { replaceSubview(oldValue, with: leftView) } }
  open var rightView: UIView? { didSet { replaceSubview(oldValue, with: rightView) } }
  open var leftViewMode = ViewMode.never { didSet { contentDidChange() } }
  open var rightViewMode = ViewMode.never { didSet { contentDidChange() } }
  open var clearButtonMode = ViewMode.never
  open var clearsOnBeginEditing = false
  open var adjustsFontForContentSizeCategory = false { didSet { adjustFont() } }
  open weak var delegate: (any UITextFieldDelegate)?
  open var isEditing: Bool { false }
  open var hasText: Bool { text?.isEmpty == false }
  public var _inputTraits = InputTraits()

  /// `content` only holds the text and its style. `label` shows that, its bullets or the placeholder.
  private let content = UILabel(), label = UILabel()
  private var hint: NSAttributedString? { didSet { contentDidChange() } }

  open func borderRect(forBounds bounds: CGRect) -> CGRect { bounds }
  open func editingRect(forBounds bounds: CGRect) -> CGRect { textRect(forBounds: bounds) }
  open func placeholderRect(forBounds bounds: CGRect) -> CGRect { textRect(forBounds: bounds) }
  open func clearButtonRect(forBounds bounds: CGRect) -> CGRect { .zero }
  open func leftViewRect(forBounds bounds: CGRect) -> CGRect {
    rect(of: leftView, in: bounds, share: 0)
  }
  open func rightViewRect(forBounds bounds: CGRect) -> CGRect {
    rect(of: rightView, in: bounds, share: 1)
  }

  open func textRect(forBounds bounds: CGRect) -> CGRect {
    let left =
      shows(leftView, leftViewMode) ? leftViewRect(forBounds: bounds).maxX - bounds.minX : 0
    let right =
      shows(rightView, rightViewMode) ? bounds.maxX - rightViewRect(forBounds: bounds).minX : 0
    return bounds.inset(
      by: UIEdgeInsets(
        top: 0, left: left + field.insets.left, bottom: 0, right: right + field.insets.right))
  }

  /// What an override of `textRect(forBounds:)` takes from the bounds is added.
  open override var intrinsicContentSize: CGSize {
    showText()
    let (room, scale) = (
      textRect(forBounds: CGRect(x: 0, y: 0, width: 1000, height: 1000)), CGFloat(Host.scale)
    )
    let height = ((content.font.lineHeight + 2 * field.insets.top) * scale).rounded(.up) / scale
    return CGSize(
      width: label.intrinsicContentSize.width.rounded(.up) + 1000 - room.width,
      height: height + 1000 - room.height)
  }

  override var baselineLabel: UILabel? { label }
  open override func sizeThatFits(_ size: CGSize) -> CGSize { intrinsicContentSize }

  open override func layoutSubviews() {
    super.layoutSubviews()
    showText()
    var room = hasText ? textRect(forBounds: bounds) : placeholderRect(forBounds: bounds)
    if contentVerticalAlignment == .bottom { room.origin.y = room.maxY - content.font.lineHeight }
    if contentVerticalAlignment == .top || contentVerticalAlignment == .bottom {
      room.size.height = content.font.lineHeight
    }
    label.frame = room
    leftView?.isHidden = !shows(leftView, leftViewMode)
    leftView?.frame = leftViewRect(forBounds: bounds)
    rightView?.isHidden = !shows(rightView, rightViewMode)
    rightView?.frame = rightViewRect(forBounds: bounds)
  }

  override var likeness: (any Likeness)? { field }

  override func didInitialize() {
    adopt(label) { $0.count }
    content.onTextChange = { [unowned self] in contentDidChange() }
  }

  private var field: FieldLikeness {
    FieldLikeness(
      border: "\(borderStyle)", font: content.font.value, hairline: 1 / Host.scale,
      backgroundColor: backgroundColor == nil ? nil : .clear)
  }

  private func shows(_ view: UIView?, _ mode: ViewMode) -> Bool {
    view != nil && (mode == .always || mode == .unlessEditing)
  }

  private func rect(of view: UIView?, in bounds: CGRect, share: CGFloat) -> CGRect {
    let size =
      view.map { $0 is UIImageView ? $0.sizeThatFits($0.bounds.size) : $0.bounds.size } ?? .zero
    return CGRect(
      origin: CGPoint(
        x: bounds.minX + share * (bounds.width - size.width), y: bounds.midY - size.height / 2),
      size: size)
  }

  private func showText() {
    (label.font, label.textAlignment, label.textColor) = (
      content.font, textAlignment, hasText ? content.textColor : .placeholderText
    )
    (label.adjustsFontSizeToFitWidth, label.minimumScaleFactor) = (
      adjustsFontSizeToFitWidth, minimumFontSize / content.font.pointSize
    )
    let bullets = NSAttributedString(string: String(repeating: "•", count: text?.count ?? 0))
    label.attributedText = !hasText ? hint : isSecureTextEntry ? bullets : content.attributedText
  }
}
