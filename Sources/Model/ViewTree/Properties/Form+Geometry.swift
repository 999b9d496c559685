extension Form<Point> {
  static let point = numbers("Point", of: { $0.numbers }) { source throws(RenderError) in
    try source.point()
  }.having { ["x": Form<Double>.number.at(\.x), "y": Form<Double>.number.at(\.y)] }

  /// A `CGSize` in UIKit, so either spelling of a pair is taken.
  static let offset = point.reading { source throws(RenderError) in try source.offset() }
    .described(by: ["anyOf": [Schema.reference("Point"), Schema.reference("Size")]])
    .having {
      let (x, y) = (Form<Double>.number.at(\Point.x), Form<Double>.number.at(\Point.y))
      return ["x": x, "y": y, "width": x, "height": y]
    }
}

extension Form<Size> {
  static let size = numbers("Size", of: { $0.numbers }) { source throws(RenderError) in
    try source.size()
  }.having {
    ["width": Form<Double>.number.at(\.width), "height": Form<Double>.number.at(\.height)]
  }
}

extension Form<Rect> {
  static let rect = numbers("Rect", of: { $0.numbers }) { source throws(RenderError) in
    try source.rect()
  }.having {
    let number = Form<Double>.number
    return [
      "x": number.at(\.origin.x), "y": number.at(\.origin.y), "width": number.at(\.size.width),
      "height": number.at(\.size.height), "origin": Form<Point>.point.at(\.origin),
      "size": Form<Size>.size.at(\.size),
    ]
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
  }
}

extension Form<Transform> {
  static let transform = numbers("Transform", of: { $0.numbers }) { source throws(RenderError) in
    try source.transform()
  }
}

extension Form<Path> {
  static let path = Form(
    schema: { Schema.text },
    read: { source throws(RenderError) in try source.path() },
    write: { .string($0.svg) })
}

extension Form {
  /// A value that is written as a list of numbers, and has a definition in the schema.
  fileprivate static func numbers(
    _ definition: String, of numbers: @escaping @Sendable (Value) -> [Double],
    read: @escaping Reading
  ) -> Form {
    Form(
      schema: { Schema.reference(definition) },
      read: read,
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
  /// x and y.
  package var numbers: [Double] { [x, y] }
}

extension Size {
  /// The width and the height.
  package var numbers: [Double] { [width, height] }
}

extension Rect {
  /// x, y, the width and the height.
  package var numbers: [Double] { [minX, minY, width, height] }
}

extension EdgeInsets {
  /// Top, left, bottom and right.
  package var numbers: [Double] { [top, left, bottom, right] }
}
