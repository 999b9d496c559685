import Likenesses

open class UIButton: UIControl {
  public enum ButtonType: Int, Sendable {
    case custom, system, detailDisclosure, infoLight, infoDark, contactAdd
    case close = 7

    public static let roundedRect = system
  }

  /// What it shows in one state.
  private struct Face {
    var title: String?
    var attributedTitle: NSAttributedString?
    var titleColor, titleShadowColor: UIColor?
    var image, backgroundImage: UIImage?
  }

  open private(set) var buttonType = ButtonType.custom
  open var configuration: Configuration? { didSet { stateDidChange() } }
  open var configurationUpdateHandler: ((UIButton) -> Void)? { didSet { stateDidChange() } }
  open var contentEdgeInsets = UIEdgeInsets.zero { didSet { contentDidChange() } }
  open var titleEdgeInsets = UIEdgeInsets.zero { didSet { contentDidChange() } }
  open var imageEdgeInsets = UIEdgeInsets.zero { didSet { contentDidChange() } }
  open var adjustsImageWhenDisabled = true { didSet { stateDidChange() } }
  open var adjustsImageWhenHighlighted = true
  open var titleLabel: UILabel? { label }
  open var imageView: UIImageView? { picture }

  let label = UILabel(), picture = UIImageView(), backdrop = UIImageView()
  private var faces: [State: Face] = [:] { didSet { stateDidChange() } }
  private var isUpdating = false

  public convenience init(type: ButtonType) { self.init(type: type, primaryAction: nil) }

  public convenience init(type: ButtonType = .system, primaryAction: UIAction?) {
    self.init(frame: .zero)
    become(type)
    if likeness != nil { sizeToFit() }
    guard let primaryAction else { return }
    setTitle(primaryAction.title, for: .normal)
    setImage(primaryAction.image, for: .normal)
    addAction(primaryAction, for: .primaryActionTriggered)
  }

  public convenience init(configuration: Configuration, primaryAction: UIAction? = nil) {
    self.init(primaryAction: primaryAction)
    self.configuration = configuration
    stateDidChange()
  }

  open func setTitle(_ title: String?, for state: State) {
    faces[state, default: Face()].title = title
  }
  open func setAttributedTitle(_ title: NSAttributedString?, for state: State) {
    faces[state, default: Face()].attributedTitle = title
  }
  open func setTitleColor(_ color: UIColor?, for state: State) {
    faces[state, default: Face()].titleColor = color
  }
  open func setTitleShadowColor(_ color: UIColor?, for state: State) {
    faces[state, default: Face()].titleShadowColor = color
  }
  open func setImage(_ image: UIImage?, for state: State) {
    faces[state, default: Face()].image = image
  }
  open func setBackgroundImage(_ image: UIImage?, for state: State) {
    faces[state, default: Face()].backgroundImage = image
  }

  open func title(for state: State) -> String? { find(\.title, for: state) }
  open func attributedTitle(for state: State) -> NSAttributedString? {
    find(\.attributedTitle, for: state)
  }
  open func titleColor(for state: State) -> UIColor? { find(\.titleColor, for: state) }
  open func titleShadowColor(for state: State) -> UIColor? { find(\.titleShadowColor, for: state) }
  open func image(for state: State) -> UIImage? { find(\.image, for: state) }
  open func backgroundImage(for state: State) -> UIImage? { find(\.backgroundImage, for: state) }

  open var currentTitle: String? { title(for: state) ?? configuration?.title }
  open var currentAttributedTitle: NSAttributedString? { attributedTitle(for: state) }
  open var currentImage: UIImage? { image(for: state) ?? configuration?.image }
  open var currentBackgroundImage: UIImage? { backgroundImage(for: state) }

  open var currentTitleColor: UIColor {
    titleColor(for: state) ?? configured.map { UIColor(following: $0.ink) }
      ?? (buttonType == .custom ? .white : isEnabled ? tintColor : .tertiaryLabel)
  }

  open func setNeedsUpdateConfiguration() { stateDidChange() }
  open func updateConfiguration() { configurationUpdateHandler?(self) }

  open func backgroundRect(forBounds bounds: CGRect) -> CGRect { bounds }
  open func contentRect(forBounds bounds: CGRect) -> CGRect { bounds.inset(by: contentInsets) }
  open func titleRect(forContentRect contentRect: CGRect) -> CGRect {
    frames(in: contentRect).title
  }
  open func imageRect(forContentRect contentRect: CGRect) -> CGRect {
    frames(in: contentRect).image
  }

  open override var intrinsicContentSize: CGSize { likenessSize ?? naturalSize }
  override var baselineLabel: UILabel? { label }
  open override func sizeThatFits(_ size: CGSize) -> CGSize { likenessSize ?? naturalSize }

  open override func layoutSubviews() {
    super.layoutSubviews()
    let content = contentRect(forBounds: bounds)
    let frames: [(UIView, CGRect)] = [
      (backdrop, backgroundRect(forBounds: bounds)), (picture, imageRect(forContentRect: content)),
      (label, titleRect(forContentRect: content)),
    ]
    for (part, frame) in frames where part.translatesAutoresizingMaskIntoConstraints {
      part.untransformedFrame = frame.value
    }
  }

  override var likeness: (any Likeness)? {
    configured ?? SignLikeness(buttonType: "\(buttonType)", tint: tintColor.value)
  }

  override func didInitialize() {
    (label.font, label.lineBreakMode) = (
      .systemFont(ofSize: UIFont.buttonFontSize), .byTruncatingMiddle
    )
    // An override of `addSubview` is for the app's own views.
    for part in [backdrop, picture, label] { adopt(part) { $0.count } }
    label.onTextChange = { [unowned self] in contentDidChange() }
  }

  func become(_ type: ButtonType) {
    buttonType = type
    if type != .custom { label.font = .systemFont(ofSize: 15) }
  }

  override func inheritedTintDidChange() { stateDidChange() }

  override func stateDidChange() {
    guard !isUpdating else { return }
    isUpdating = true
    defer { isUpdating = false }
    if configuration != nil || configurationUpdateHandler != nil { updateConfiguration() }
    (label.textColor, label.shadowColor) = (currentTitleColor, titleShadowColor(for: state))
    if let styled = currentAttributedTitle ?? configuredTitle {
      label.attributedText = styled
    } else {
      label.text = currentTitle
    }
    let isTinted =
      buttonType != .custom && configuration == nil && currentImage?.renderingMode == .automatic
    (picture.image, backdrop.image) = (
      isTinted ? currentImage?.withRenderingMode(.alwaysTemplate) : currentImage,
      currentBackgroundImage
    )
    if let configured {
      (picture.tintColor, label.numberOfLines) = (
        UIColor(following: configured.ink), configuration?.subtitle == nil ? 1 : 0
      )
    }
    picture.alpha =
      isEnabled || !adjustsImageWhenDisabled || faces[.disabled]?.image != nil ? 1 : 0.5
    contentDidChange()
  }

  /// A state without a value of its own has the normal one.
  private func find<Value>(_ part: KeyPath<Face, Value?>, for state: State) -> Value? {
    faces[state]?[keyPath: part] ?? faces[.normal]?[keyPath: part]
  }
}
