import Glibc
import ViewTree

extension View.Animation.TimingFunction {
  /// The progress at a fraction of the time.
  package func progress(at time: Double) -> Double {
    guard self != .linear, time > 0, time < 1 else { return time }
    var range = 0.0...1.0
    for _ in 0..<40 {
      let middle = (range.lowerBound + range.upperBound) / 2
      range = point(at: middle).x < time ? middle...range.upperBound : range.lowerBound...middle
    }
    return point(at: range.upperBound).y
  }

  private func point(at parameter: Double) -> Point {
    Point(onCurve: .zero, first, second, Point(x: 1, y: 1), at: parameter)
  }
}

extension View.Animation.Spring {
  /// How near the end counts as settled, as a fraction of the distance.
  private static let rest = 0.001

  /// Makes the spring of `UIView.animate(withDuration:usingSpringWithDamping:)`, from rest.
  public init(duration: Double, dampingRatio: Double) {
    let ratio = min(dampingRatio, 1)
    // The root of (1 + x)·exp(−x) = rest.
    let critical = 9.233_413
    let turn =
      ratio == 1 ? critical : log(ratio / Self.rest / (1 - ratio * ratio).squareRoot()) / ratio
    self.init(frequency: turn / duration, ratio: ratio)
  }

  /// The seconds until it stays within a thousandth of its end. Without damping, that is infinite.
  public var settlingDuration: Double {
    guard decay > 0 else { return .infinity }
    guard swing == 0 else {
      return log((1 + abs(decay - initialVelocity) / swing) / Self.rest) / decay
    }
    return firstTenth { abs(remainder(at: $0)) < Self.rest && isPastPeak($0) }
  }

  /// One swing to and fro without damping, in seconds.
  var period: Double { 2 * .pi / frequency }

  /// The progress runs from 0 at the start to 1 at rest.
  func progress(after seconds: Double) -> Double { 1 - remainder(at: seconds) }

  private var frequency: Double { (stiffness / mass).squareRoot() }
  private var decay: Double { damping / (2 * mass) }
  /// The discriminant is positive for a spring that swings, and negative for one that creeps.
  private var discriminant: Double {
    abs(decay / frequency - 1) < 1e-9 ? 0 : frequency * frequency - decay * decay
  }
  private var swing: Double { max(0, discriminant).squareRoot() }

  private func remainder(at time: Double) -> Double {
    let push = decay - initialVelocity
    if discriminant > 0 {
      return exp(-decay * time) * (cos(swing * time) + push * sin(swing * time) / swing)
    }
    if discriminant == 0 { return exp(-decay * time) * (1 + push * time) }
    let spread = (-discriminant).squareRoot()
    let slow = exp(-frequency * frequency / (decay + spread) * time)
    let fast = exp(-(decay + spread) * time)
    return (slow + fast + (slow - fast) * push / spread) / 2
  }

  /// A hard push carries it through its end once, which is no rest.
  private func isPastPeak(_ time: Double) -> Bool {
    abs(remainder(at: time + 0.1)) <= abs(remainder(at: time))
  }

  /// The first tenth of a second from which something holds.
  private func firstTenth(where holds: (Double) -> Bool) -> Double {
    var late = 1
    while !holds(Double(late) / 10) {
      guard late < 1 << 40 else { return .infinity }
      late *= 2
    }
    var early = late / 2
    while late - early > 1 {
      let middle = (early + late) / 2
      if holds(Double(middle) / 10) { late = middle } else { early = middle }
    }
    return Double(late) / 10
  }
}
