import ViewRaster

/// SplitMix64, so that a failing seed fails again.
struct Random: RandomNumberGenerator {
  private var state: UInt64

  init(seed: Int) { state = UInt64(seed) }

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return mixed ^ (mixed >> 31)
  }

  mutating func number(_ range: ClosedRange<Double>) -> Double { .random(in: range, using: &self) }
  mutating func whole(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }
  mutating func chance(_ probability: Double) -> Bool { number(0...1) < probability }
  mutating func pick<Element>(_ choices: [Element]) -> Element {
    choices[whole(0...choices.count - 1)]
  }
  mutating func point(_ range: ClosedRange<Double>) -> Point {
    Point(x: number(range), y: number(range))
  }
  mutating func color() -> Color {
    Color(
      red: number(0...1), green: number(0...1), blue: number(0...1),
      alpha: chance(0.7) ? 1 : number(0.2...1))
  }

  /// A tree for a canvas of about 100 points, with every effect that does not need a file or a
  /// font.
  mutating func view(depth: Int) -> View {
    var view = View(backgroundColor: color())
    view.bounds = Rect(
      origin: chance(0.3) ? point(-9...9) : .zero,
      size: Size(width: number(20...70), height: number(20...70)))
    view.center = point(15...60)
    if chance(0.3) { view.anchorPoint = point(0...1) }
    if chance(0.5) {
      view.transform = .scale(number(0.7...1.3), chance(0.3) ? number(0.7...1.3) : nil).then(
        .rotate(number(-3...3)))
    }
    if chance(0.15) {
      view.transform = view.transform.then(.rotateY(number(-0.7...0.7))).then(
        .perspective(number(400...900)))
    }
    if chance(0.5) {
      view.cornerRadius = number(0...20)
      view.cornerCurve = pick(CornerCurve.allCases)
    }
    if chance(0.2) { view.maskedCorners = Corners(rawValue: UInt8(whole(0...15))) }
    if chance(0.4) {
      view.borderWidth = number(1...5)
      view.borderColor = color()
    }
    if chance(0.3) { view.alpha = number(0.3...1) }
    if chance(0.2) { view.zPosition = number(-2...2) }
    if chance(0.3) {
      view.shadow = Shadow(
        color: color(), opacity: number(0.1...1), radius: number(0...9), offset: point(-8...8))
    }
    if chance(0.2) {
      view.gradient = Gradient(
        type: pick(Gradient.Kind.allCases), colors: [color(), color()], startPoint: point(0...0.4),
        endPoint: point(0.6...1))
    }
    if chance(0.1) { view.backdropBlur = number(1...6) }
    if chance(0.1), depth > 0 { view.mask = self.view(depth: 0) }
    // It has a generator of its own, so that a seed's scene is otherwise the same with and without
    // it.
    var blending = Random(seed: Int(view.center.x * 1e6))
    if blending.chance(0.1) {
      view.blendMode = blending.pick([
        .multiply, .screen, .destinationOut, .destinationIn, .sourceAtop,
      ])
    }
    view.clipsToBounds = chance(0.3)
    if depth > 0 { view.subviews = (0..<whole(1...3)).map { _ in self.view(depth: depth - 1) } }
    return view
  }

  mutating func scene() -> Scene {
    Scene(
      root: View(subviews: [view(depth: 2), view(depth: 1)]), size: Size(width: 90, height: 90))
  }
}
