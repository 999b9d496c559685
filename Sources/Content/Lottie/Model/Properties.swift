import Motion
import SceneFormat
import ViewTree

/// An object of the file. What it lacks, or has in the wrong type, takes the format's default.
struct Object {
  let json: JSON?
  /// The properties that others may stand for, by their ids.
  let slots: [String: JSON]

  subscript(key: StaticString) -> Object { Object(json: json?[exactly: key], slots: slots) }

  var exists: Bool { json != nil }
  var list: [Object] { (json?.elements ?? []).map { Object(json: $0, slots: slots) } }
  var text: String? { json?.text }
  /// Exporters wrap some numbers in a list.
  var double: Double? { json?.double ?? json?.elements.first?.double }
  var int: Int? { double.map { Int(saturating: $0) } }
  var flag: Bool { double ?? 0 != 0 }
  var doubles: [Double] { json?.double.map { [$0] } ?? json?.elements.compactMap(\.double) ?? [] }

  /// What a property's slot holds, or else the property.
  var filled: Object {
    self["sid"].text.flatMap { slots[$0]?[exactly: "p"] }.map { Object(json: $0, slots: slots) }
      ?? self
  }
}

extension Object {
  func number(_ standard: Double = 0) -> Varying<Double> { numbers().map { $0.first ?? standard } }
  func fraction(_ percent: Double = 100) -> Varying<Double> { number(percent).map { $0 / 100 } }
  func angle() -> Varying<Double> { number().map { $0 * .pi / 180 } }
  func color() -> Varying<Color> { numbers().map(Color.init(lottie:)) }

  func point(_ standard: Double = 0) -> Varying<Point> {
    guard !isSplit else { return self["x"].number().with(self["y"].number(), Point.init) }
    return numbers().map { Point(lottie: $0 + [standard, standard]) }
  }

  /// Whether a position has a property for each axis.
  var isSplit: Bool { self["s"].flag && self["x"].exists }

  /// `followsArcs` is false for a position's chords.
  func numbers(followsArcs: Bool = true) -> Varying<[Double]> {
    let keys = numberKeyframes
    let varying = Varying(keys, cost: Double(keys.map(\.value.count).max() ?? 0) + 20) {
      key, fraction in
      if followsArcs, let line = key.arc.map(MeasuredPath.init), line.length > 0 {
        return line.point(at: key.progress(at: fraction) * line.length).numbers
      }
      let shared = key.progress(at: fraction)
      return key.value.indices.map { axis in
        let progress = key.curves.count > 1 ? key.progress(at: fraction, axis: axis) : shared
        let to = axis < key.target.count ? key.target[axis] : key.value[axis]
        return key.value[axis] + (to - key.value[axis]) * progress
      }
    }
    return varying ?? .constant([])
  }

  var numberKeyframes: [Keyframe<[Double]>] {
    keyframes(read: \.doubles) { key, from, to in
      let (start, end) = (Point(lottie: from), Point(lottie: to))
      let handles = [key["to"], key["ti"]].map { Point(lottie: $0.doubles) }
      let chord = end - start
      let isStraight = handles.allSatisfy {
        abs($0.cross(chord)) <= 0.01 * chord.length && $0.length <= chord.length + 0.01
      }
      return isStraight
        ? nil : Path(segments: [.move(start), .curve(start + handles[0], end + handles[1], end)])
    }
  }

  func path() -> Varying<Path> {
    let keys = keyframes(read: { Path(lottie: $0.list.first ?? $0) }, arc: { _, _, _ in nil })
    let cost = 6 * Double(keys.map(\.value.segments.count).max() ?? 0) + 20
    return Varying(keys, cost: cost) { $0.value.morphed(to: $0.target, by: $0.progress(at: $1)) }
      ?? .constant(Path())
  }

  private func keyframes<Value>(read: (Object) -> Value, arc: (Object, Value, Value) -> Path?)
    -> [Keyframe<Value>]
  {
    let own = filled
    let stated = own["k"].exists ? own["k"] : own
    guard stated.exists else { return [] }
    guard stated.json?.elements.first?[exactly: "t"] != nil else {
      return [Keyframe(frame: 0, value: read(stated), target: read(stated))]
    }
    let items = stated.list
    let starts = items.map { $0["s"].exists ? read($0["s"]) : nil }
    var keys: [Keyframe<Value>] = []
    for (index, item) in items.enumerated() {
      // Old files state where each keyframe ends, and give the last one only its time.
      guard let value = starts[index] ?? keys.last?.target else { continue }
      let next = starts.dropFirst(index + 1).first ?? nil
      let target = next ?? (item["e"].exists ? read(item["e"]) : value)
      let frame = max(item["t"].double ?? 0, keys.last?.frame ?? -.infinity)
      var key = Keyframe(frame: frame, value: value, target: target)
      if !item["h"].flag { (key.curves, key.arc) = (item.curves, arc(item, value, target)) }
      keys.append(key)
    }
    return keys
  }

  private var curves: [View.Animation.TimingFunction] {
    let lists = [self["o"]["x"], self["o"]["y"], self["i"]["x"], self["i"]["y"]].map(\.doubles)
    guard lists.allSatisfy({ !$0.isEmpty }) else { return [.linear] }
    let all = (0..<min(4, lists.map(\.count).max() ?? 1)).map { axis in
      let n = lists.map { axis < $0.count ? $0[axis] : $0[0] }
      return n[0] == n[1] && n[2] == n[3]
        ? View.Animation.TimingFunction.linear
        : .init(controlPoints: n[0].clamped(to: 0...1), n[1], n[2].clamped(to: 0...1), n[3])
    }
    return all.allSatisfy { $0 == all[0] } ? [all[0]] : all
  }
}

extension Point {
  init(lottie numbers: [Double]) {
    self.init(x: numbers.first ?? 0, y: numbers.dropFirst().first ?? 0)
  }
}

extension Color {
  /// The earliest files have levels up to 255. A fourth number is no opacity.
  init(lottie numbers: [Double]) {
    let top: Double = numbers.prefix(3).contains { $0 > 2 } ? 255 : 1
    let parts = (numbers + [0, 0, 0]).prefix(3).map { ($0 / top).clamped(to: 0...1) }
    self.init(red: parts[0], green: parts[1], blue: parts[2])
  }
}

extension Path {
  /// Vertices, with their handles relative to them.
  fileprivate init(lottie bezier: Object) {
    let (vertices, ins, outs) = (bezier["v"].list, bezier["i"].list, bezier["o"].list)
    func point(_ list: [Object], _ index: Int) -> Point {
      index < list.count ? Point(lottie: list[index].doubles) : .zero
    }
    let knots = vertices.indices.map {
      Knot(point(vertices, $0), in: point(ins, $0), out: point(outs, $0))
    }
    self.init(knots, isClosed: bezier["c"].flag)
  }
}
