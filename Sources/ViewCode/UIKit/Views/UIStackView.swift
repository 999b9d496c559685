import ViewTree

open class UIStackView: UIView {
  public enum Distribution: Int, Sendable {
    case fill, fillEqually, fillProportionally, equalSpacing, equalCentering
  }

  public enum Alignment: Int, Sendable {
    case fill, leading, firstBaseline, center, trailing, lastBaseline

    public static let top = leading, bottom = trailing
  }

  public nonisolated static let spacingUseDefault = CGFloat(Float.greatestFiniteMagnitude)
  public nonisolated static let spacingUseSystem = CGFloat(Float.leastNormalMagnitude)

  open var axis = NSLayoutConstraint.Axis.horizontal { didSet { setNeedsSolving() } }
  open var distribution = Distribution.fill { didSet { setNeedsSolving() } }
  open var alignment = Alignment.fill { didSet { setNeedsSolving() } }
  open var spacing: CGFloat = 0 { didSet { setNeedsSolving() } }
  open var isBaselineRelativeArrangement = false { didSet { setNeedsSolving() } }
  open var isLayoutMarginsRelativeArrangement = false { didSet { setNeedsSolving() } }
  open private(set) var arrangedSubviews: [UIView] = []

  public override init(frame: CGRect) { super.init(frame: frame) }

  public convenience init(arrangedSubviews views: [UIView]) {
    self.init(frame: .zero)
    for view in views { addArrangedSubview(view) }
  }

  public required init(coder: NSCoder) { super.init(coder: coder)! }

  override func didInitialize() { autoLayout.margins = .zero }

  open func addArrangedSubview(_ view: UIView) {
    insertArrangedSubview(view, at: arrangedSubviews.count)
  }

  open func insertArrangedSubview(_ view: UIView, at index: Int) {
    if view.superview !== self { addSubview(view) }
    guard view.superview === self else { return }
    removeArrangedSubview(view)
    arrangedSubviews.insert(view, at: index.clamped(to: 0...arrangedSubviews.count))
    view.autoLayout.isArranged = true
    view.translatesAutoresizingMaskIntoConstraints = false
  }

  /// The view stays a subview.
  open func removeArrangedSubview(_ view: UIView) {
    guard view.autoLayout.isArranged, let index = arrangedSubviews.lastIndex(of: view) else {
      return
    }
    arrangedSubviews.remove(at: index)
    (view.autoLayout.isArranged, view.autoLayout.customSpacing) = (false, Self.spacingUseDefault)
    setNeedsSolving()
  }

  open func customSpacing(after view: UIView) -> CGFloat {
    view.superview === self ? view.autoLayout.customSpacing : Self.spacingUseDefault
  }

  open func setCustomSpacing(_ spacing: CGFloat, after view: UIView) {
    guard view.superview === self, view.autoLayout.isArranged else { return }
    view.autoLayout.customSpacing = spacing
    setNeedsSolving()
  }

  /// A column has no baselines to align, and UIKit then leaves its members at the leading edge.
  var value: Stack {
    let alignments: [Stack.Alignment] = [
      .fill, .leading, .firstBaseline, .center, .trailing, .lastBaseline,
    ]
    let isLoose = axis == .vertical && (alignment == .firstBaseline || alignment == .lastBaseline)
    var stack = Stack(
      axis: axis == .horizontal ? .horizontal : .vertical, spacing: Self.points(spacing) ?? 0,
      alignment: isLoose ? .leading : alignments[alignment.rawValue],
      distribution: Stack.Distribution.allCases[distribution.rawValue])
    stack.isBaselineRelativeArrangement = isBaselineRelativeArrangement
    return stack
  }

  static func points(_ spacing: CGFloat) -> Double? {
    spacing == spacingUseDefault || !spacing.isFinite
      ? nil : spacing == spacingUseSystem ? 8 : spacing.native
  }
}
