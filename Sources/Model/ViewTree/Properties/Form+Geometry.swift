extension Form<Point> {
  static let point = numbers("Point", of: { $0.numbers }) { source throws(RenderError) in
    try source.point()
  }

  /// A `CGSize` in UIKit, so either spelling of a pair is taken.
  static let offset = point.reading { source throws(RenderError) in try source.offset() }
    .described(by: ["anyOf": [Schema.reference("Point"), Schema.reference("Size")]])
}

extension Form<Size> {
  static let size = numbers("Size", of: { $0.numbers }) { source throws(RenderError) in
    try source.size()
  }
}

extension Form<Rect> {
  static let rect = numbers("Rect", of: { $0.numbers }) { source throws(RenderError) in
    try source.rect()
  }
}

extension Form<EdgeInsets> {
  static let insets = numbers("Insets", of: { $0.numbers }) { source throws(RenderError) in
    try source.insets()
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
