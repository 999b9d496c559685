extension View.Animation {
  /// A cubic Bézier curve from time to progress, as `CAMediaTimingFunction`.
  public struct TimingFunction: Hashable, Sendable {
    /// The control points. Their `x` lies in 0…1.
    public var first, second: Point

    /// Makes a curve from its two control points.
    public init(controlPoints x1: Double, _ y1: Double, _ x2: Double, _ y2: Double) {
      first = Point(x: x1, y: y1)
      second = Point(x: x2, y: y2)
    }

    /// An even pace.
    public static let linear = TimingFunction(controlPoints: 0, 0, 1, 1)
    /// A slow start.
    public static let easeIn = TimingFunction(controlPoints: 0.42, 0, 1, 1)
    /// A slow end.
    public static let easeOut = TimingFunction(controlPoints: 0, 0, 0.58, 1)
    /// A slow start and a slow end.
    public static let easeInEaseOut = TimingFunction(controlPoints: 0.42, 0, 0.58, 1)
    /// The pace of Core Animation's implicit animations.
    public static let `default` = TimingFunction(controlPoints: 0.25, 0.1, 0.25, 1)
  }

  /// A mass on a damped spring, with the properties and defaults of `CASpringAnimation`.
  public struct Spring: Hashable, Sendable {
    /// m, k and c in m·x″ + c·x′ + k·x = 0.
    public var mass, stiffness, damping: Double
    /// Towards the end, in whole distances a second.
    public var initialVelocity: Double

    /// Makes a spring from its physics.
    public init(
      mass: Double = 1, stiffness: Double = 100, damping: Double = 10, initialVelocity: Double = 0
    ) {
      self.mass = mass
      self.stiffness = stiffness
      self.damping = damping
      self.initialVelocity = initialVelocity
    }

    /// Makes a spring as SwiftUI does, from how long it seems to take and a bounce from −1 to 1.
    public init(duration: Double, bounce: Double = 0) {
      self.init(frequency: 2 * .pi / duration, ratio: bounce < 0 ? 1 / (1 + bounce) : 1 - bounce)
    }

    /// Makes a spring from its undamped frequency, in radians a second, and its damping ratio.
    package init(frequency: Double, ratio: Double) {
      self.init(stiffness: frequency * frequency, damping: 2 * ratio * frequency)
    }
  }
}
