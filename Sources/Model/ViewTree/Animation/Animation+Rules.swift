// What holds between the keys of an animation.
extension View.Animation {
  static let noKeyPath = "expected \"keyPath\", or \"animations\" for a group"
  private static let deepestGroup = 8

  var fault: Fault? {
    guard let keyPath else { return groupFault }
    guard animations.isEmpty else {
      return .error("expected \"keyPath\" or \"animations\", but not both")
    }
    do {
      return valueFault(for: try AnimatedKey(keyPath)) ?? keyframeFault
    } catch {
      return .error(error.diagnostic.message, at: "keyPath")
    }
  }

  private var ends: [Value] { [fromValue, toValue, byValue].compactMap { $0 } }

  private var groupDepth: Int { animations.map { $0.groupDepth + 1 }.max() ?? 0 }

  private var groupFault: Fault? {
    guard !animations.isEmpty, ends.isEmpty, values.isEmpty, path == nil else {
      return .error(Self.noKeyPath)
    }
    guard groupDepth <= Self.deepestGroup else {
      return .error("groups are nested deeper than the limit of \(Self.deepestGroup)")
    }
    guard duration == 0, animations.contains(where: { $0.beginTime + $0.duration > 0.25 }) else {
      return nil
    }
    return .warning("a group without a duration lasts 0.25 s, which cuts its members short")
  }

  private func valueFault(for key: AnimatedKey) -> Fault? {
    let sample = key.sample
    if let wrong = (ends + values).first(where: { !$0.content.hasType(of: sample) }) {
      return .error("expected \(sample.typeName) for the key, but found \(wrong.content.typeName)")
    }
    guard [!ends.isEmpty, !values.isEmpty, path != nil].count(where: { $0 }) <= 1 else {
      return .error("expected only one of fromValue with toValue or byValue, values, and path")
    }
    guard ends.count < 3 else {
      return .error("expected at most two of fromValue, toValue and byValue")
    }
    if path != nil || rotationMode != nil, !sample.hasType(of: .point(.zero)) {
      return .error("only a point, such as position, can follow a path or turn the view")
    }
    return nil
  }

  private var keyframeFault: Fault? {
    guard keyTimes == keyTimes.sorted() else {
      return .error("expected rising key times", at: "keyTimes")
    }
    if values.count == 1 { return .warning("one value animates nothing; give two or more") }
    let spare = calculationMode == .discrete ? 1 : 0
    guard !values.isEmpty, !keyTimes.isEmpty, !(0...spare).contains(keyTimes.count - values.count)
    else { return nil }
    return .warning(
      "there are \(values.count) values and \(keyTimes.count) key times; the surplus is ignored")
  }
}
