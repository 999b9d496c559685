open class UICollectionReusableView: UIView {
  open internal(set) var reuseIdentifier: String?

  open func prepareForReuse() {}
}

/// A cell on its own.
open class UICollectionViewCell: UICollectionReusableView {
  open var contentView: UIView { content }
  open var isSelected = false { didSet { setNeedsLayout() } }
  open var isHighlighted = false { didSet { setNeedsLayout() } }
  open var backgroundView: UIView? {
    didSet { replaceSubview(oldValue, with: backgroundView, at: 0) }
  }
  open var selectedBackgroundView: UIView? {
    didSet {
      replaceSubview(oldValue, with: selectedBackgroundView, at: backgroundView == nil ? 0 : 1)
    }
  }

  var content = UIView()

  open override func layoutSubviews() {
    for view in [backgroundView, selectedBackgroundView] { view?.frame = bounds }
    selectedBackgroundView?.isHidden = !(isSelected || isHighlighted)
    super.layoutSubviews()
  }

  open override func systemLayoutSizeFitting(
    _ target: CGSize, withHorizontalFittingPriority horizontal: UILayoutPriority,
    verticalFittingPriority vertical: UILayoutPriority
  ) -> CGSize {
    guard constraints.isEmpty else {
      return super.systemLayoutSizeFitting(
        target, withHorizontalFittingPriority: horizontal, verticalFittingPriority: vertical)
    }
    return content.systemLayoutSizeFitting(
      target, withHorizontalFittingPriority: horizontal, verticalFittingPriority: vertical)
  }

  override func didInitialize() { fill(with: content) }
}
