extension Form<View.Animation.TimingFunction> {
  private static let curves: [Named<Value>] = [
    ("linear", .linear), ("easeIn", .easeIn), ("easeOut", .easeOut),
    ("easeInEaseOut", .easeInEaseOut), ("default", .default),
  ]

  /// A name, also UIKit's or CSS's, or four numbers.
  static var curve: Form {
    let named = choice(curves, aliases: [("easeInOut", .easeInEaseOut), ("ease", .default)])
    return Form(
      schema: { ["anyOf": [named.schema(), Schema.list(Schema.number, count: 4...4)]] },
      read: { source throws(RenderError) in
        guard let items = try source.items() else { return try named.read(source) }
        let numbers = try items.map(Form<Double>.number.read)
        guard numbers.count == 4 else { throw source.expected("a name, or four numbers") }
        return Value(controlPoints: numbers[0], numbers[1], numbers[2], numbers[3])
      },
      write: { curve in
        let name = named.write(curve)
        return name == .null ? JSONValue(numbers: curve.first.numbers + curve.second.numbers) : name
      }
    ).requiring("control points whose x is from 0 to 1") { curve in
      [curve.first, curve.second].allSatisfy { (0...1).contains($0.x) && $0.y.isFinite }
    }
  }
}

extension Form<View.Animation.Spring> {
  static var spring: Form {
    let keys = Form<SpringKeys>.object(SpringKeys.table)
    return Form(
      schema: keys.schema, read: { source throws(RenderError) in try keys.read(source).spring },
      write: { keys.write(SpringKeys($0)) },
      review: { spring in
        var stated = SpringKeys(spring)
        return keys.review(&stated)
      })
  }
}

/// A spring as a scene states it, in either of two ways.
private struct SpringKeys {
  var mass, stiffness, damping, duration, bounce: Double?
  var initialVelocity: Double = 0

  static let table = Table(
    blank: SpringKeys(),
    [
      Property("mass", \.mass, .optional(.positive), "1 by default"),
      Property("stiffness", \.stiffness, .optional(.positive), "100 by default"),
      Property("damping", \.damping, .optional(.length), "10 by default"),
      Property("initialVelocity", \.initialVelocity, .number, "In whole distances a second"),
      Property("duration", \.duration, .optional(.positive), "How long it seems to take; 0.5"),
      Property(
        "bounce", \.bounce,
        .optional(.number.requiring("a bounce above -1, up to 1") { $0 > -1 && $0 <= 1 }),
        "0 does not overshoot, and 1 never settles"),
    ],
    rule: { keys in
      guard keys.isPerceptual, keys.mass ?? keys.stiffness ?? keys.damping != nil else {
        return nil
      }
      return .error("expected duration and bounce, or mass, stiffness and damping, but not both")
    })

  private var isPerceptual: Bool { duration ?? bounce != nil }

  var spring: View.Animation.Spring {
    var spring =
      isPerceptual ? View.Animation.Spring(duration: duration ?? 0.5, bounce: bounce ?? 0) : .init()
    spring.mass = mass ?? spring.mass
    spring.stiffness = stiffness ?? spring.stiffness
    spring.damping = damping ?? spring.damping
    spring.initialVelocity = initialVelocity
    return spring
  }
}

extension SpringKeys {
  init(_ spring: View.Animation.Spring) {
    self.init(
      mass: spring.mass, stiffness: spring.stiffness, damping: spring.damping,
      initialVelocity: spring.initialVelocity)
  }
}
