extension Form<Double> {
  /// A number that cannot be animated, which other forms read by.
  static let plainNumber = Form(
    schema: { Schema.number }, read: { source throws(RenderError) in try source.number() },
    write: JSONValue.number
  ).finite { $0.isFinite }

  static let number = plainNumber.animated(within: -.infinity ... .infinity)

  static let length = number.requiring("a number that is not negative", bounds: ["minimum": 0]) {
    $0 >= 0
  }.animated(within: 0 ... .infinity)

  static let positive = number.requiring("a number above 0", bounds: ["exclusiveMinimum": 0]) {
    $0 > 0
  }.animated(within: 0.001 ... .infinity)

  static let angle: Form = {
    let form = number.reading { source throws(RenderError) in try source.angle() }
    return form.described(by: Schema.angle).animated(
      within: -.infinity ... .infinity, reading: form)
  }()

  /// A number from 0 to 1. UIKit clamps these, so a value outside is no error.
  static let fraction = Form(
    schema: { Schema.fraction },
    read: { source throws(RenderError) in
      var value = try source.number()
      if let fault = clampToFraction(&value) { try source.report(fault) }
      return value
    },
    write: JSONValue.number,
    review: { value in
      guard value.isFinite else { return number.review(&value) }
      return clampToFraction(&value).map { [$0] } ?? []
    }
  ).animated(within: 0...1)

  /// A value well outside is usually a percentage, so it earns a warning.
  private static func clampToFraction(_ value: inout Double) -> Fault? {
    let given = value
    value = given.clamped(to: 0...1)
    guard abs(given - value) > 0.001 else { return nil }
    let change = "\(given.compactDescription) is read as \(value.compactDescription)"
    return .warning("expected a number from 0 to 1; " + change)
  }
}

extension Form<Int> {
  static var count: Form {
    let expectation = "a whole number that is not negative"
    return Form(
      schema: { ["type": "integer"] },
      read: { source throws(RenderError) in
        guard let value = Int(exactly: try source.number()) else {
          throw source.expected(expectation)
        }
        return value
      },
      write: { JSONValue($0) }
    ).requiring(expectation, bounds: ["minimum": 0]) { $0 >= 0 }.animated(within: 0...Int.max)
  }
}

extension Form<Bool> {
  static let boolean = Form(
    schema: { ["type": "boolean"] }, read: { source throws(RenderError) in try source.boolean() },
    write: JSONValue.bool
  ).animated(like: false, as: Animated.flag) { if case .flag(let flag) = $0 { flag } else { nil } }
}

extension Form<String> {
  static let string = Form(
    schema: { Schema.text }, read: { source throws(RenderError) in try source.string() },
    write: JSONValue.string, isText: true)

  /// The name of a file that the scene brings.
  static let asset = string.reading { source throws(RenderError) in source.literalString ?? "" }
    .requiring("a path or a data: URI") { !$0.isEmpty }
}

extension Form<Color> {
  static let color = Form(
    schema: { Schema.reference("Color") },
    read: { source throws(RenderError) in try source.color() }, write: { $0.json },
    review: { color in
      guard let fault = color.rangeFault, !color.isDisplayable else { return [] }
      return [.error(fault)]
    },
    adapt: { color, appearance in
      color.variant == Color.Variant() ? nil : color.resolved(for: appearance)
    }
  ).animated(like: .black, as: Animated.color) {
    if case .color(let color) = $0 { color.broughtIntoRange } else { nil }
  }
}

extension Form where Value: Equatable & Sendable {
  /// One of some names. `aliases` are read too, but never written.
  static func choice(_ named: [Named<Value>], aliases: [Named<Value>] = []) -> Form {
    let all = named + aliases
    let names = all.map { $0.name }
    return Form(
      schema: { Schema.choice(named.map { $0.name }) },
      read: { source throws(RenderError) in all[try source.choice(among: names)].member },
      write: { value in JSONValue(named.first { $0.member == value }?.name) })
  }
}

extension Form where Value: CaseIterable & RawRepresentable<String> & Equatable & Sendable {
  /// The name of a case.
  static var name: Form { name(or: []) }

  static func name(or aliases: [Named<Value>]) -> Form {
    choice(Value.allCases.map { ($0.rawValue, $0) }, aliases: aliases)
  }
}

extension Form where Value: OptionSet & Sendable {
  /// A set, as a list of names.
  static func options(_ named: [Named<Value>], aliases: [Named<Value>] = []) -> Form {
    let list = Form<[Value]>.list(.choice(named, aliases: aliases))
    return Form(
      schema: list.schema,
      read: { source throws(RenderError) in try list.read(source).reduce([]) { $0.union($1) } },
      write: { set in list.write(named.map { $0.member }.filter(set.isSuperset)) })
  }
}

/// A value and what a scene calls it.
typealias Named<Value> = (name: String, member: Value)
