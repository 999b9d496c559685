import Motion
import ViewTree

/// A frame, and the side from which it is approached. A hold has two values where it ends.
struct Moment {
  let frame: Double
  var isJustBefore = false
}

/// The time between two keyframes of a property, in which its value changes.
struct Segment {
  let start, end: Double
  /// One pace, or one for each axis. A hold has none.
  let curves: [View.Animation.TimingFunction]
}

/// A value over time: a property of the file, or anything that is worked out from some.
struct Varying<Value> {
  /// The segments of each property that the value depends on.
  private(set) var segments: [[Segment]] = []
  /// About the numbers that one evaluation handles.
  var cost = 1.0
  let at: (Moment) -> Value

  var isConstant: Bool { segments.isEmpty }

  subscript(frame: Double) -> Value { at(Moment(frame: frame)) }

  func map<Other>(_ transform: @escaping (Value) -> Other) -> Varying<Other> {
    Varying<Other>(segments: segments, cost: cost) { transform(at($0)) }
  }

  func with<Second, Other>(_ other: Varying<Second>, _ combine: @escaping (Value, Second) -> Other)
    -> Varying<Other>
  {
    Varying<Other>(segments: segments + other.segments, cost: cost + other.cost) {
      combine(at($0), other.at($0))
    }
  }

  static func constant(_ value: Value) -> Varying { Varying { _ in value } }

  static func all(_ parts: [Varying]) -> Varying<[Value]> {
    Varying<[Value]>(segments: parts.flatMap(\.segments), cost: parts.reduce(0) { $0 + $1.cost }) {
      moment in parts.map { $0.at(moment) }
    }
  }
}

extension Varying where Value: Equatable {
  /// Keyframes in the order of their times. Nil if there are none.
  init?(
    _ keys: [Keyframe<Value>], cost: Double, blend: @escaping (Keyframe<Value>, Double) -> Value
  ) {
    guard let first = keys.first, let last = keys.last else { return nil }
    guard
      keys.contains(where: { $0.value != first.value || $0.target != first.value || $0.arc != nil })
    else {
      self.init(cost: cost) { _ in first.value }
      return
    }
    let spans = zip(keys, keys.dropFirst()).map {
      Segment(start: $0.frame, end: $1.frame, curves: $0.curves)
    }
    self.init(segments: [spans], cost: cost) { moment in
      let next = keys.partitionPoint {
        moment.isJustBefore ? $0.frame < moment.frame : $0.frame <= moment.frame
      }
      guard next > 0, next < keys.count else { return next == 0 ? first.value : last.value }
      let key = keys[next - 1]
      let fraction = (moment.frame - key.frame) / (keys[next].frame - key.frame)
      if key.curves.isEmpty || fraction == 0 { return key.value }
      return fraction == 1 ? key.target : blend(key, fraction)
    }
  }
}

/// A value at a frame, and the way from there to the next.
struct Keyframe<Value> {
  let frame: Double
  let value, target: Value
  /// Empty for a hold.
  var curves: [View.Animation.TimingFunction] = []
  /// The curve that a position follows, unless that is a straight line.
  var arc: Path?

  func progress(at fraction: Double, axis: Int = 0) -> Double {
    (axis < curves.count ? curves[axis] : curves[0]).progress(at: fraction)
  }
}
