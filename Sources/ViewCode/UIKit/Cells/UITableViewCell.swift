import Likenesses

/// A cell on its own, so it has no separator.
open class UITableViewCell: UIView {
  public enum CellStyle: Int, Sendable { case `default`, value1, value2, subtitle }
  public enum SelectionStyle: Int, Sendable { case none, blue, gray, `default` }
  public enum AccessoryType: Int, Sendable {
    case none, disclosureIndicator, detailDisclosureButton, checkmark, detailButton
  }
  public enum SeparatorStyle: Int, Sendable { case none, singleLine }

  open var contentView: UIView { content }
  open internal(set) var reuseIdentifier: String?
  open var accessoryType = AccessoryType.none { didSet { setNeedsLayout() } }
  open var accessoryView: UIView? { didSet { replaceSubview(oldValue, with: accessoryView) } }
  open var backgroundView: UIView? {
    didSet { replaceSubview(oldValue, with: backgroundView, at: 0) }
  }
  open var selectedBackgroundView: UIView? = UIView() {
    didSet {
      replaceSubview(oldValue, with: selectedBackgroundView, at: backgroundView == nil ? 0 : 1)
    }
  }
  open var selectionStyle = SelectionStyle.default { didSet { setNeedsLayout() } }
  open var separatorInset = UIEdgeInsets(top: 0, left: 16, bottom: 0, right: 0)
  open var isEditing: Bool { false }
  open var isSelected: Bool {
    get { marks.isSelected }
    set { setSelected(newValue, animated: false) }
  }
  open var isHighlighted: Bool {
    get { marks.isHighlighted }
    set { setHighlighted(newValue, animated: false) }
  }
  open var textLabel: UILabel? { standard.shown(\.title) }
  open var detailTextLabel: UILabel? { standard.style == .default ? nil : standard.shown(\.detail) }
  open var imageView: UIImageView? { standard.shown(\.picture) }

  var content = UIView() { didSet { replaceSubview(oldValue, with: content) } }
  lazy var standard = StandardCellContent(of: self)
  private let sign = SignView()
  private var marks = (isSelected: false, isHighlighted: false) { didSet { setNeedsLayout() } }

  public init(style: CellStyle, reuseIdentifier: String?) {
    self.reuseIdentifier = reuseIdentifier
    super.init(frame: CGRect(x: 0, y: 0, width: 320, height: 44))
    standard.style = style
  }

  public override convenience init(frame: CGRect) {
    self.init(style: .default, reuseIdentifier: nil)
    if !frame.isEmpty { self.frame = frame }
  }

  public required init?(coder: NSCoder) { super.init(coder: coder) }

  open func prepareForReuse() { marks = (false, false) }
  open func setSelected(_ selected: Bool, animated: Bool) { marks.isSelected = selected }
  open func setHighlighted(_ highlighted: Bool, animated: Bool) {
    marks.isHighlighted = highlighted
  }

  open override func layoutSubviews() {
    for view in [backgroundView, selectedBackgroundView] { view?.frame = bounds }
    selectedBackgroundView?.isHidden = selectionStyle == .none || !(isSelected || isHighlighted)
    let (accessory, isMirrored) = (
      accessoryView ?? sign, effectiveUserInterfaceLayoutDirection == .rightToLeft
    )
    let room = accessoryRoom
    accessory.center = CGPoint(
      x: isMirrored
        ? room - accessory.frame.width / 2 : bounds.width - room + accessory.frame.width / 2,
      y: bounds.midY)
    content.frame = CGRect(
      x: isMirrored ? room : 0, y: 0, width: bounds.width - room, height: bounds.height)
    super.layoutSubviews()
    standard.layOut()
  }

  /// The content's constraints give the height, and a cell without any has that of a row.
  open override func systemLayoutSizeFitting(
    _ target: CGSize, withHorizontalFittingPriority horizontal: UILayoutPriority,
    verticalFittingPriority vertical: UILayoutPriority
  ) -> CGSize {
    let room = accessoryRoom
    let inner = content.systemLayoutSizeFitting(
      CGSize(width: target.width - room, height: target.height),
      withHorizontalFittingPriority: horizontal, verticalFittingPriority: vertical)
    return CGSize(
      width: inner.width + room,
      height: inner.height > 0 ? inner.height : standard.height(at: inner.width))
  }

  override func didInitialize() {
    backgroundColor = .systemBackground
    selectedBackgroundView?.backgroundColor = .systemGray4
    layoutMargins = UIEdgeInsets(top: 11, left: 16, bottom: 11, right: 16)
    (content.frame, content.layoutMargins, content.autoresizingMask) = (
      bounds, layoutMargins, [.flexibleWidth, .flexibleHeight]
    )
    for part in [selectedBackgroundView, content, sign].compactMap({ $0 }) {
      adopt(part) { $0.count }
    }
  }

  private var accessoryRoom: CGFloat {
    sign.type = accessoryView == nil ? accessoryType : .none
    sign.bounds.size = sign.likenessSize ?? .zero
    let width = (accessoryView ?? sign).frame.width
    return width > 0 ? width + directionalLayoutMargins.trailing : 0
  }
}

private final class SignView: UIView {
  var type = UITableViewCell.AccessoryType.none { didSet { setNeedsDisplay() } }

  override var likeness: (any Likeness)? {
    guard type != .detailButton else {
      return SignLikeness(buttonType: "infoLight", tint: tintColor.value)
    }
    return type == .none ? nil : SignLikeness(accessoryType: "\(type)", tint: tintColor.value)
  }
}
