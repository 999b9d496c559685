extension Form<Point> {
  static let point = numbers("Point", of: { $0.numbers }) { source throws(RenderError) in
    try source.point()
  }.having { ["x": Form<Double>.number.at(\.x), "y": Form<Double>.number.at(\.y)] }.animatedPoint

  /// A `CGSize` in UIKit, so either spelling of a pair is taken.
  static let offset = point.reading { source throws(RenderError) in try source.offset() }.described(
    by: ["anyOf": [Schema.reference("Point"), Schema.reference("Size")]]).having {
      let x = Form<Double>.number.at(\Point.x)
      let y = Form<Double>.number.at(\Point.y)
      return ["x": x, "y": y, "width": x, "height": y]
    }.animatedPoint

  private var animatedPoint: Form {
    animated(like: .zero, as: Animated.point) {
      if case .point(let point) = $0 { point } else { nil }
    }
  }
}

extension Form<Size> {
  static let size = numbers("Size", of: { $0.numbers }) { source throws(RenderError) in
    try source.size()
  }.having {
    ["width": Form<Double>.side.at(\.width), "height": Form<Double>.side.at(\.height)]
  }.animated(like: .zero, as: Animated.size) {
    if case .size(let size) = $0 { size.notNegative } else { nil }
  }
}

extension Form<Rect> {
  static let rect = numbers("Rect", of: { $0.numbers }) { source throws(RenderError) in
    try source.rect()
  }.having {
    let number = Form<Double>.number
    return [
      "x": number.at(\.origin.x), "y": number.at(\.origin.y),
      "width": Form<Double>.side.at(\.size.width), "height": Form<Double>.side.at(\.size.height),
      "origin": Form<Point>.point.at(\.origin), "size": Form<Size>.size.at(\.size),
    ]
  }.animated(like: .unit, as: Animated.rect) {
    if case .rect(let rect) = $0 {
      Rect(origin: rect.origin, size: rect.size.notNegative)
    } else {
      nil
    }
  }
}

extension Form<EdgeInsets> {
  static let insets = numbers("Insets", of: { $0.numbers }) { source throws(RenderError) in
    try source.insets()
  }.having(blank: { EdgeInsets() }) {
    let number = Form<Double>.number
    return [
      "top": number.at(\.top), "left": number.at(\.left), "bottom": number.at(\.bottom),
      "right": number.at(\.right),
    ]
  }.animated(like: EdgeInsets(), as: Animated.insets) {
    if case .insets(let insets) = $0 { insets } else { nil }
  }
}

extension Form<Transform> {
  static let transform = numbers("Transform", of: { $0.numbers }) { source throws(RenderError) in
    try source.transform()
  }.animated(like: .identity, as: Animated.transform) {
    guard case .transform(let transform) = $0, transform.numbers.allSatisfy(\.isFinite) else {
      return nil
    }
    return transform
  }
}

extension Form<Double> {
  fileprivate static var side: Form { number.animated(within: 0 ... .infinity) }
}

extension Form<Path> {
  /// Its subpaths are its parts, so that each can have keyframes of its own.
  static let path: Form = {
    var form = whole
    form.parts = Parts(names: { ["0", "1", "2…"] }) { name in
      Int(name).map { number in
        whole.field.seen(
          through: Lens(
            get: { $0[subpath: number] }, set: { $0[subpath: number] = $1 },
            absence: "the path has no subpath \(number); the first is 0",
            cost: { $0.segments.count }))
      }
    }
    return form
  }()

  private static let whole = Form(
    schema: { Schema.text }, read: { source throws(RenderError) in try source.path() },
    write: { .string($0.svg) }
  ).finite { $0.segments.allSatisfy(\.isFinite) }.animated(like: Path(), as: Animated.path) {
    if case .path(let path) = $0 { path } else { nil }
  }
}

extension Form {
  /// A value that is written as a list of numbers, and has a definition in the schema.
  fileprivate static func numbers(
    _ definition: String, of numbers: @escaping @Sendable (Value) -> [Double],
    read: @escaping Reading
  ) -> Form {
    Form(
      schema: { Schema.reference(definition) }, read: read,
      write: { JSONValue(numbers: numbers($0)) }
    ).finite { numbers($0).allSatisfy { $0.isFinite } }
  }

  fileprivate func having(
    blank: (@Sendable () -> Value)? = nil,
    _ fields: @escaping @Sendable () -> KeyValuePairs<String, Field<Value>>
  ) -> Form {
    var form = self
    form.parts = .named(fields)
    form.blank = blank
    return form
  }
}

extension Point {
  package var numbers: [Double] { [x, y] }
}

extension Size {
  package var numbers: [Double] { [width, height] }

  /// A side that a spring carries past 0 stays there, and does not turn inside out.
  fileprivate var notNegative: Size { Size(width: max(0, width), height: max(0, height)) }
}

extension Rect {
  package var numbers: [Double] { [minX, minY, width, height] }
}

extension EdgeInsets {
  package var numbers: [Double] { [top, left, bottom, right] }
}
