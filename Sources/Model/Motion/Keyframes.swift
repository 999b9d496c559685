import ViewTree

/// What keyframes can be made of.
protocol Blendable: Sendable {
  /// Whether steps between values can be added to a blend, as a spline needs.
  var canCurve: Bool { get }
  /// The value at a fraction of the way to another. The fraction may pass 0 and 1.
  func blended(to other: Self, by fraction: Double) -> Self
  func adding(_ other: Self, times factor: Double) -> Self
  func gap(to other: Self) -> Double
}

/// Values at fractions of a run, and what lies between them. A basic animation has two.
struct Keyframes<Value: Blendable>: Sendable {
  private let values: [Value]
  private let times: [Double]
  private let curves: [View.Animation.TimingFunction]
  private let mode: View.Animation.CalculationMode

  /// Lists of unequal length are cut to the shorter. Nil if that leaves nothing to animate.
  init?(
    _ values: [Value], times stated: [Double] = [], curves: [View.Animation.TimingFunction] = [],
    mode: View.Animation.CalculationMode = .linear
  ) {
    let steps = Double(mode == .discrete ? values.count : values.count - 1)
    let even = values.indices.map { Double($0) / steps }
    let times = mode.isPaced ? Self.pacedTimes(of: values) ?? even : stated.isEmpty ? even : stated
    let count = min(values.count, times.count)
    guard count > 1 else { return nil }
    self.values = Array(values.prefix(count))
    self.times = Array(times.prefix(count))
    self.curves = mode.isPaced ? [] : curves
    self.mode = mode
  }

  /// The value at a fraction of the run. Past 0 and 1, the outer segments go on.
  func value(at progress: Double) -> Value {
    let reached = max(0, times.partitionPoint { $0 <= progress + 1e-9 } - 1)
    guard mode != .discrete else { return values[reached] }
    let index = min(reached, values.count - 2)
    let span = times[index + 1] - times[index]
    guard span > 0 else { return values[progress < times[index] ? index : index + 1] }
    var fraction = (progress - times[index]) / span
    if times[0] > 0 { fraction = max(0, fraction) }
    if times[times.count - 1] < 1 { fraction = min(1, fraction) }
    if index < curves.count { fraction = curves[index].progress(at: fraction) }
    if fraction == 0 || fraction == 1 { return values[index + Int(fraction)] }
    let isCurved = (mode == .cubic || mode == .cubicPaced) && values[index].canCurve
    return isCurved
      ? spline(from: index, at: fraction)
      : values[index].blended(to: values[index + 1], by: fraction)
  }

  /// Hermite's form, with the tangents of Catmull and Rom.
  private func spline(from index: Int, at t: Double) -> Value {
    let span = times[index + 1] - times[index]
    var value = values[index].blended(to: values[index + 1], by: t * t * (3 - 2 * t))
    for (key, weight) in [(index, t * (1 - t) * (1 - t)), (index + 1, t * t * (t - 1))] {
      let before = max(key - 1, 0)
      let after = min(key + 1, values.count - 1)
      let factor = weight * span / (times[after] - times[before])
      value = value.adding(values[after], times: factor).adding(values[before], times: -factor)
    }
    return value
  }

  private static func pacedTimes(of values: [Value]) -> [Double]? {
    var covered = [0.0]
    for (from, to) in zip(values, values.dropFirst()) {
      covered.append(covered[covered.count - 1] + from.gap(to: to))
    }
    guard let whole = covered.last, whole.isNormal else { return nil }
    return covered.map { $0 / whole }
  }
}

extension Double: Blendable {
  var canCurve: Bool { true }

  func blended(to other: Double, by fraction: Double) -> Double { self + (other - self) * fraction }

  func adding(_ other: Double, times factor: Double) -> Double { self + other * factor }

  func gap(to other: Double) -> Double { abs(other - self) }
}
