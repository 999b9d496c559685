extension View {
  /// A view's own clock, as a `CALayer`'s `CAMediaTiming`. Its animations, its video or moving
  /// image, and its subviews run on it. Outside its span, the view is neither drawn nor heard.
  public struct Timing: Hashable, Sendable {
    /// The superview's time at which it begins.
    public var beginTime: Double
    /// One run, in the view's own seconds. Without it, it has no end.
    public var duration: Double?
    /// A factor on time. Below 0 it runs backwards, and at 0 it stands still.
    public var speed: Double
    /// The view's time when it begins.
    public var timeOffset: Double
    /// The number of cycles, which may be a fraction or `.infinity`. 0 is one.
    public var repeatCount: Double
    /// Whether each cycle runs forwards and then backwards.
    public var autoreverses: Bool
    /// Which of its ends show outside its span.
    public var fillMode: Animation.FillMode

    /// Makes a timing.
    public init(
      beginTime: Double = 0, duration: Double? = nil, speed: Double = 1, timeOffset: Double = 0,
      repeatCount: Double = 0, autoreverses: Bool = false, fillMode: Animation.FillMode = .removed
    ) {
      (self.beginTime, self.duration, self.speed) = (beginTime, duration, speed)
      (self.timeOffset, self.repeatCount) = (timeOffset, repeatCount)
      (self.autoreverses, self.fillMode) = (autoreverses, fillMode)
    }
  }
}
