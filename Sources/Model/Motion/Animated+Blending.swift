import ViewTree

extension Animated: Blendable {
  var canCurve: Bool {
    switch self {
    case .flag, .transform: false
    default: true
    }
  }

  /// Lists of unequal length change over halfway.
  func blended(to other: Animated, by fraction: Double) -> Animated {
    switch (self, other) {
    case (.flag, _):
      return fraction > 0 ? other : self
    case (.transform(let from), .transform(let to)):
      return .transform(TransformParts(from).transform(towards: TransformParts(to), by: fraction))
    default:
      return combined(with: other) { $0.blended(to: $1, by: fraction) }
        ?? (fraction < 0.5 ? self : other)
    }
  }

  /// A transform that is added applies first.
  func adding(_ other: Animated, times factor: Double) -> Animated {
    switch (self, other) {
    case (.flag(let own), .flag(let added)):
      return .flag(own || added)
    case (.transform(let own), .transform(let added)):
      let step = factor == 1 ? added : TransformParts(added).repeated(times: factor).transform
      return .transform(step.then(own))
    default:
      return combined(with: other) { $0 + $1 * factor } ?? self
    }
  }

  func gap(to other: Animated) -> Double {
    zip(numbers, other.numbers).reduce(0) { $0 + ($1.0 - $1.1) * ($1.0 - $1.1) }.squareRoot()
  }

  /// Number by number. Nil if the two do not have the same ones.
  private func combined(with other: Animated, _ rule: (Double, Double) -> Double) -> Animated? {
    switch (self, other) {
    case (.path(let own), .path(let theirs)):
      return .path(own.combined(with: theirs, rule))
    case (.list(let own), .list(let theirs)):
      let items = zip(own, theirs).compactMap { $0.combined(with: $1, rule) }
      return items.count == own.count && own.count == theirs.count ? .list(items) : nil
    default:
      return made(of: zip(numbers, other.numbers).map(rule))
    }
  }

  /// A value of the same type from other numbers.
  private func made(of n: [Double]) -> Animated? {
    switch (self, n.count) {
    case (.number, 1): .number(n[0])
    case (.point, 2): .point(Point(x: n[0], y: n[1]))
    case (.size, 2): .size(Size(width: n[0], height: n[1]))
    case (.rect, 4): .rect(Rect(x: n[0], y: n[1], width: n[2], height: n[3]))
    case (.insets, 4): .insets(EdgeInsets(top: n[0], left: n[1], bottom: n[2], right: n[3]))
    case (.color, 4): .color(Color(red: n[0], green: n[1], blue: n[2], alpha: n[3]))
    default: nil
    }
  }
}
