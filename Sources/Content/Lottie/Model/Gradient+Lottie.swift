import ViewTree

extension Object {
  /// The gradient of a fill or a stroke, in the coordinates of its paths.
  func gradient() -> Varying<Gradient> {
    let (count, isRadial) = (self["g"]["p"].int ?? 0, self["t"].int == 2)
    let (reach, turn) = (self["h"].fraction(0), self["a"].angle())
    let hasFocus = isRadial && !(reach.isConstant && reach[0] == 0)
    let ramp = self["g"].filled["k"].numbers().map { Gradient(stops: $0, colorCount: count) }
    let ends = Varying.all([self["s"].point(), self["e"].point()])
    return ramp.with(ends.with(Varying.all([reach, turn])) { ($0, $1) }) { ramp, geometry in
      var (gradient, (ends, focus)) = (ramp, geometry)
      let span = ends[1] - ends[0]
      (gradient.startPoint, gradient.endPoint) = (ends[0], ends[1])
      guard isRadial else { return gradient }
      gradient.type = .radial
      gradient.endPoint = ends[0] + Point(x: span.length, y: span.length)
      guard hasFocus else { return gradient }
      let distance = focus[0].clamped(to: -0.99...0.99) * span.length
      gradient.startPoint = ends[0] + Point(angle: span.angle + focus[1]) * distance
      (gradient.endPoint, gradient.startRadius, gradient.endRadius) = (ends[0], 0, span.length)
      return gradient
    }
  }
}

extension Gradient {
  /// The file lists stops of four numbers for colour, and then stops of two for opacity.
  fileprivate init(stops numbers: [Double], colorCount: Int) {
    func stops(_ part: ArraySlice<Double>, of width: Int) -> [[Double]] {
      stride(from: part.startIndex, through: part.endIndex - width, by: width)
        .map { Array(part[$0..<$0 + width]) }.sorted { $0[0] < $1[0] }
    }
    let split = 4 * colorCount.clamped(to: 0...numbers.count / 4)
    let (colors, alphas) = (stops(numbers[..<split], of: 4), stops(numbers[split...], of: 2))
    let all = (colors + alphas).sorted { $0[0] < $1[0] }
    let blended = all.map { stop in
      let color = stop.count == 4 ? stop : colors.value(at: stop[0]) ?? [0]
      let alpha = stop.count == 2 ? stop[1] : alphas.value(at: stop[0])?[1] ?? 1
      return Color(lottie: Array(color.dropFirst())).withAlphaComponent(alpha.clamped(to: 0...1))
    }
    self.init(colors: all.isEmpty ? [.clear] : blended, locations: all.map { $0[0] })
  }
}

extension [[Double]] {
  /// The stop that would lie at a location. Each stop starts with its own.
  fileprivate func value(at location: Double) -> [Double]? {
    let next = partitionPoint { $0[0] <= location }
    guard next > 0, next < count else { return next == 0 ? first : last }
    let share = (location - self[next - 1][0]) / (self[next][0] - self[next - 1][0])
    return zip(self[next - 1], self[next]).map { $0 + ($1 - $0) * share }
  }
}
