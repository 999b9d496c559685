import Likenesses

/// It does not turn.
open class UIActivityIndicatorView: UIView {
  public enum Style: Int, Sendable {
    case whiteLarge, white, gray
    case medium = 100
    case large
  }

  open var style = Style.medium { didSet { contentDidChange() } }
  open var color: UIColor! { didSet { setNeedsDisplay() } }
  open var hidesWhenStopped = true { didSet { showIfAnimating() } }
  open private(set) var isAnimating = false { didSet { showIfAnimating() } }

  public init(style: Style) {
    self.style = style
    super.init(frame: .zero)
    sizeToFit()
  }

  public override init(frame: CGRect) { super.init(frame: frame) }
  public required init(coder: NSCoder) { super.init(coder: coder)! }

  open func startAnimating() { isAnimating = true }
  open func stopAnimating() { isAnimating = false }

  override var likeness: (any Likeness)? {
    SpinnerLikeness(
      isLarge: style == .large || style == .whiteLarge,
      color: (color ?? (style == .white || style == .whiteLarge ? .white : .systemGray)).value)
  }

  override func didInitialize() {
    autoLayout.hugging = [.defaultHigh, .defaultHigh]
    showIfAnimating()
  }

  private func showIfAnimating() { isHidden = hidesWhenStopped && !isAnimating }
}
