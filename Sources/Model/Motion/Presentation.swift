import ViewTree

/// A view while its animations are applied in turn.
///
/// A view forgets an overshoot when it cuts a value to its range, and a matrix forgets whole turns,
/// and all else at a scale of 0. The next animation still needs these, so they are kept beside the
/// view for as long as nothing else changes the key.
struct Presentation {
  private(set) var view: View
  private var values: [String: (given: Animated, stored: Animated?)] = [:]
  private var transforms: [String: (given: TransformParts, stored: Animated?)] = [:]

  init(_ view: View) { self.view = view }

  /// Gives nil for a key that has no value, such as a missing tint.
  func value(of key: AnimatedKey) -> Animated? {
    if let component = key.component { return parts(of: key)[component] }
    let stored = key.slot.get(view)
    if let known = values[key.name], known.stored == stored { return known.given }
    if stored == nil, case .transform = key.slot.sample { return .transform(.identity) }
    return stored
  }

  /// A value that has overflowed changes nothing.
  mutating func set(_ key: AnimatedKey, to given: Animated, adding: Bool) {
    let new = adding ? value(of: key)?.adding(given, times: 1) ?? given : given
    guard new.numbers.allSatisfy(\.isFinite) else { return }
    guard let component = key.component else {
      key.slot.set(&view, new)
      values[key.name] = (new, key.slot.get(view))
      return
    }
    var parts = parts(of: key)
    parts[component] = new
    key.slot.set(&view, .transform(parts.transform))
    transforms[key.name] = (parts, key.slot.get(view))
  }

  private func parts(of key: AnimatedKey) -> TransformParts {
    let stored = key.slot.get(view)
    if let known = transforms[key.name], known.stored == stored { return known.given }
    guard case .transform(let transform) = stored else { return TransformParts(.identity) }
    return TransformParts(transform)
  }
}
