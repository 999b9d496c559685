import Likenesses

open class UIProgressView: UIView {
  public enum Style: Int, Sendable { case `default`, bar }

  open var progressViewStyle = Style.default { didSet { contentDidChange() } }
  open var progress: Float = 0 {
    didSet {
      progress = progress.clamped(to: 0...1)
      setNeedsDisplay()
    }
  }
  open var progressTintColor: UIColor? { didSet { setNeedsDisplay() } }
  open var trackTintColor: UIColor? { didSet { setNeedsDisplay() } }

  public convenience init(progressViewStyle style: Style) {
    self.init(frame: CGRect(x: 0, y: 0, width: 160, height: 0))
    progressViewStyle = style
    sizeToFit()
  }

  open func setProgress(_ progress: Float, animated: Bool) { self.progress = progress }

  override var likeness: (any Likeness)? {
    ProgressLikeness(
      share: Double(progress), isBar: progressViewStyle == .bar,
      fillColor: (progressTintColor ?? tintColor).value, trackColor: trackTintColor?.value)
  }

  override func didInitialize() { autoLayout.hugging = [.defaultLow, .defaultHigh] }
}
