import Likenesses

open class UISwitch: UIControl {
  open var isOn = false { didSet { setNeedsDisplay() } }
  open var onTintColor: UIColor? { didSet { setNeedsDisplay() } }
  open var thumbTintColor: UIColor? { didSet { setNeedsDisplay() } }

  /// A switch keeps its size, whatever frame it is given.
  open override var frame: CGRect {
    get { super.frame }
    set {
      super.frame =
        transform.isIdentity ? CGRect(origin: newValue.origin, size: sizeThatFits(.zero)) : newValue
    }
  }

  open func setOn(_ on: Bool, animated: Bool) { isOn = on }

  override var likeness: (any Likeness)? {
    SwitchLikeness(isOn: isOn, onColor: onTintColor?.value, thumbColor: thumbTintColor?.value)
  }
  override func didInitialize() { autoLayout.hugging = [.defaultHigh, .defaultHigh] }
}
