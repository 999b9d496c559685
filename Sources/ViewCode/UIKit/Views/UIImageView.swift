open class UIImageView: UIView {
  open var image: UIImage? {
    didSet { if image?.size != oldValue?.size { invalidateIntrinsicContentSize() } }
  }
  open var highlightedImage: UIImage?
  open var isHighlighted = false
  open var preferredSymbolConfiguration: UIImage.SymbolConfiguration? {
    didSet { invalidateIntrinsicContentSize() }
  }

  public override init(frame: CGRect) { super.init(frame: frame) }

  public init(image: UIImage?) {
    self.image = image
    super.init(frame: CGRect(origin: .zero, size: image?.size ?? .zero))
  }

  public convenience init(image: UIImage?, highlightedImage: UIImage?) {
    self.init(image: image)
    self.highlightedImage = highlightedImage
  }

  public required init?(coder: NSCoder) { super.init(coder: coder) }

  override func didInitialize() { isUserInteractionEnabled = false }

  open override var alignmentRectInsets: UIEdgeInsets { image?.alignmentRectInsets ?? .zero }
  open override func sizeThatFits(_ size: CGSize) -> CGSize { shown?.size ?? .zero }

  open override var intrinsicContentSize: CGSize {
    shown.map { alignmentRect(forFrame: CGRect(origin: .zero, size: $0.size)).size }
      ?? super.intrinsicContentSize
  }

  private var shown: UIImage? {
    preferredSymbolConfiguration.flatMap { image?.applyingSymbolConfiguration($0) } ?? image
  }

  /// As on iOS, `draw(_:)` is never called.
  open override func display(_ layer: CALayer) {}
}
