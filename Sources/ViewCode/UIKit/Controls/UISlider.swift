import Likenesses

open class UISlider: UIControl {
  open var value: Float {
    get { max(minimumValue, min(given, maximumValue)) }
    set { given = max(minimumValue, min(newValue, maximumValue)) }
  }
  open var minimumValue: Float = 0 { didSet { setNeedsDisplay() } }
  open var maximumValue: Float = 1 { didSet { setNeedsDisplay() } }
  open var minimumTrackTintColor: UIColor? { didSet { setNeedsDisplay() } }
  open var maximumTrackTintColor: UIColor? { didSet { setNeedsDisplay() } }
  open var thumbTintColor: UIColor? { didSet { setNeedsDisplay() } }
  open var isContinuous = true
  private var given: Float = 0 { didSet { setNeedsDisplay() } }

  open func setValue(_ value: Float, animated: Bool) { self.value = value }

  override var likeness: (any Likeness)? {
    SliderLikeness(
      share: Double((value - minimumValue) / (maximumValue - minimumValue)),
      fillColor: (minimumTrackTintColor ?? tintColor).value,
      trackColor: maximumTrackTintColor?.value, thumbColor: thumbTintColor?.value)
  }

  override func didInitialize() { autoLayout.hugging = [.defaultLow, .defaultHigh] }
}
