import Hosting

extension NSLayoutConstraint {
  public struct FormatOptions: OptionSet, Sendable {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }

    /// An alignment has the bit of its attribute.
    private init(aligning attribute: Attribute) { rawValue = 1 << attribute.rawValue }

    public static let alignAllLeft = Self(aligning: .left), alignAllRight = Self(aligning: .right)
    public static let alignAllTop = Self(aligning: .top), alignAllBottom = Self(aligning: .bottom)
    public static let alignAllLeading = Self(aligning: .leading),
      alignAllTrailing = Self(aligning: .trailing)
    public static let alignAllCenterX = Self(aligning: .centerX),
      alignAllCenterY = Self(aligning: .centerY)
    public static let alignAllLastBaseline = Self(aligning: .lastBaseline),
      alignAllFirstBaseline = Self(aligning: .firstBaseline)
    public static let directionLeadingToTrailing: Self = [],
      directionLeftToRight = Self(rawValue: 1 << 16)
  }

  /// UIKit would end the program where this reports.
  public static func constraints(
    withVisualFormat format: String, options: FormatOptions = [], metrics: [String: Any]?,
    views: [String: Any]
  ) -> [NSLayoutConstraint] {
    var reader = VisualFormat(
      rest: format.filter { !$0.isWhitespace }[...], metrics: metrics ?? [:], views: views)
    do {
      return try reader.read(options)
    } catch {
      Host.report(
        "the visual format \"\(format)\" cannot be read at \"\(reader.rest)\", or names a view that has no superview"
      )
      return []
    }
  }
}

@MainActor private struct VisualFormat {
  private struct Unreadable: Error {}
  private typealias Predicate = (
    relation: NSLayoutConstraint.Relation, view: Any?, constant: CGFloat, priority: CGFloat
  )

  var rest: Substring
  let metrics, views: [String: Any]
  var made: [NSLayoutConstraint] = []

  mutating func read(_ options: NSLayoutConstraint.FormatOptions) throws -> [NSLayoutConstraint] {
    let isColumn = take("V:")
    _ = take("H:")
    let (start, end, length, startMargin, endMargin): (Side, Side, Side, Side, Side) =
      isColumn
      ? (.top, .bottom, .height, .topMargin, .bottomMargin)
      : options.contains(.directionLeftToRight)
        ? (.left, .right, .width, .leftMargin, .rightMargin)
        : (.leading, .trailing, .width, .leadingMargin, .trailingMargin)
    var (previous, gap) = (nil as Any?, take("|") ? try connection() : [])
    while take("[") {
      guard let view = views[word()] else { throw Unreadable() }
      if take("(") {
        add(try predicates(), view, length) { ($0.view, $0.view == nil ? .notAnAttribute : length) }
      }
      guard take("]") else { throw Unreadable() }
      if let previous {
        add(gap ?? [(.equal, nil, 8, 1000)], view, start) { _ in (previous, end) }
        for side in (1...12).compactMap(Side.init) where options.rawValue >> side.rawValue & 1 == 1
        { add(Self.flush, previous, side) { _ in (view, side) } }
      } else if gap?.isEmpty != true, case let outer = try superview(of: view) {
        add(gap ?? Self.flush, view, start) { _ in (outer, gap == nil ? startMargin : start) }
      }
      (previous, gap) = (view, try connection())
    }
    if take("|"), let previous {
      add(gap ?? Self.flush, try superview(of: previous), gap == nil ? endMargin : end) { _ in
        (previous, end)
      }
    }
    guard rest.isEmpty, previous != nil else { throw Unreadable() }
    return made
  }

  private typealias Side = NSLayoutConstraint.Attribute
  private static var flush: [Predicate] { [(.equal, nil, 0, 1000)] }

  private mutating func add(
    _ predicates: [Predicate], _ item: Any, _ side: Side, other: (Predicate) -> (Any?, Side)
  ) {
    for predicate in predicates {
      let (second, secondSide) = other(predicate)
      made.append(
        NSLayoutConstraint(
          item: item, attribute: side, relatedBy: predicate.relation, toItem: second,
          attribute: secondSide, multiplier: 1, constant: predicate.constant))
      made.last?.priority = UILayoutPriority(Float(predicate.priority))
    }
  }

  /// The gap between two views. It gives nil for the standard space.
  private mutating func connection() throws -> [Predicate]? {
    guard take("-") else { return Self.flush }
    guard rest.first != "[", rest.first != "|" else { return nil }
    let all = take("(") ? try predicates() : [try predicate()]
    guard take("-") else { throw Unreadable() }
    return all
  }

  private mutating func predicates() throws -> [Predicate] {
    var all = [try predicate()]
    while take(",") { all.append(try predicate()) }
    guard take(")") else { throw Unreadable() }
    return all
  }

  private mutating func predicate() throws -> Predicate {
    let relation: NSLayoutConstraint.Relation =
      take(">=") ? .greaterThanOrEqual : take("<=") ? .lessThanOrEqual : .equal
    _ = take("==")
    let (sign, name) = (take("-") ? -1 : 1 as CGFloat, word())
    let view = metrics[name] == nil ? views[name] : nil
    return (
      relation, view, view == nil ? sign * (try number(name)) : 0,
      take("@") ? try number(word()) : 1000
    )
  }

  private func number(_ name: String) throws -> CGFloat {
    try converted(metrics[name] ?? Double(name))
  }

  private func superview(of item: Any) throws -> UIView {
    guard let outer = (item as? UIView)?.superview ?? (item as? UILayoutGuide)?.owningView else {
      throw Unreadable()
    }
    return outer
  }

  private mutating func word() -> String {
    let word = rest.prefix { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "." }
    rest = rest[word.endIndex...]
    return String(word)
  }

  private mutating func take(_ mark: String) -> Bool {
    guard rest.hasPrefix(mark) else { return false }
    rest.removeFirst(mark.count)
    return true
  }
}
