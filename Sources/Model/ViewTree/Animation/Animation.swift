extension View {
  /// A `CAAnimation`, as a value. It is a basic, spring or keyframe animation, or a group, by which
  /// of its properties are set.
  public struct Animation: Equatable, Sendable {
    /// A key of the view or a part of one, such as `position.x` or `transform.rotation.z`. A group
    /// has none.
    public var keyPath: String?
    /// The ends of a basic animation, and the step between them. A missing end is the model value.
    public var fromValue, toValue, byValue: Value?
    /// The values of a keyframe animation.
    public var values: [Value] = []
    /// What a point follows, in place of `values`.
    public var path: Path?
    /// When each value is reached, as rising fractions of `duration`. Empty spaces them evenly.
    public var keyTimes: [Double] = []
    /// The pace from each value to the next.
    public var timingFunctions: [TimingFunction] = []
    /// What lies between the values.
    public var calculationMode = CalculationMode.linear
    /// Whether the view turns along the way that its position takes.
    public var rotationMode: RotationMode?
    /// Whether the value is added to what the key has without this animation.
    public var isAdditive = false
    /// Whether each repeat adds the end value.
    public var isCumulative = false
    /// The members of a group, whose time is the group's own.
    public var animations: [Animation] = []

    /// The start, in seconds from that of the scene or of the group.
    public var beginTime: Double = 0
    /// One run, in seconds. 0 is the group's, or until a spring settles, or else 0.25.
    public var duration: Double = 0
    /// A factor on time. Below 0, it runs backwards.
    public var speed: Double = 1
    /// How far into its cycle it starts.
    public var timeOffset: Double = 0
    /// The number of cycles, which may be a fraction or `.infinity`. 0 is one.
    public var repeatCount: Double = 0
    /// The seconds that it repeats for, in place of `repeatCount`.
    public var repeatDuration: Double = 0
    /// Whether each cycle runs forwards and then backwards.
    public var autoreverses = false
    /// Which of its ends show outside its time.
    public var fillMode = FillMode.removed
    /// Whether the model value shows again afterwards, whatever `fillMode` says.
    public var isRemovedOnCompletion = true
    /// The pace of each run.
    public var timingFunction = TimingFunction.linear
    /// What pulls the value from one end to the other.
    public var spring: Spring?

    /// Makes a basic animation, or with `spring` a spring animation.
    public init(
      keyPath: String, fromValue: Value? = nil, toValue: Value? = nil, duration: Double = 0,
      spring: Spring? = nil
    ) {
      self.keyPath = keyPath
      self.fromValue = fromValue
      self.toValue = toValue
      self.duration = duration
      self.spring = spring
    }

    /// Makes a keyframe animation.
    public init(keyPath: String, values: [Value], keyTimes: [Double] = [], duration: Double = 0) {
      self.keyPath = keyPath
      self.values = values
      self.keyTimes = keyTimes
      self.duration = duration
    }

    /// Makes a group.
    public init(animations: [Animation], duration: Double = 0) {
      self.animations = animations
      self.duration = duration
    }

    /// Core Animation's, in seconds.
    package static let defaultDuration = 0.25
  }
}

extension View.Animation {
  /// What lies between the values of a keyframe animation.
  public enum CalculationMode: String, CaseIterable, Sendable {
    /// Straight lines.
    case linear
    /// Nothing: each value holds until the next.
    case discrete
    /// Straight lines at one speed, without regard to key times.
    case paced
    /// A Catmull-Rom spline.
    case cubic
    /// A Catmull-Rom spline at one speed.
    case cubicPaced

    /// Whether distances decide the times.
    package var isPaced: Bool { self == .paced || self == .cubicPaced }
  }

  /// How a view turns along its way: with its x axis pointing ahead, or back.
  public enum RotationMode: String, CaseIterable, Sendable {
    case auto, autoReverse
  }

  /// Which ends of an animation show outside its time. `backwards` shows the first value before it
  /// begins. `forwards` keeps the last, unless the animation is removed on completion.
  public enum FillMode: String, CaseIterable, Sendable {
    case removed, forwards, backwards, both
  }
}
