import CJSON
import ViewTree

extension JSON {
  func point() throws(RenderError) -> Point {
    let values = try tuple(.point)
    return Point(x: values[0], y: values[1])
  }

  /// The size as it is written; it may be negative.
  func size() throws(RenderError) -> Size {
    let values = try tuple(.size)
    return Size(width: values[0], height: values[1])
  }

  /// A `CGSize` in UIKit, so either spelling of a pair is taken.
  func offset() throws(RenderError) -> Point {
    let values = try tuple(member("width") == nil ? .point : .size)
    return Point(x: values[0], y: values[1])
  }

  func rect() throws(RenderError) -> Rect {
    if count == 2 {
      var pair = children
      let origin = kind == .array ? pair.next() : member("origin")
      let size = kind == .array ? pair.next() : member("size")
      if let origin, let size, origin.kind != .number {
        return try Rect(origin: origin.point(), size: size.size())
      }
    }
    let values = try tuple(.rect)
    return Rect(x: values[0], y: values[1], width: values[2], height: values[3])
  }

  func insets() throws(RenderError) -> EdgeInsets {
    let values = try tuple(.insets)
    return EdgeInsets(top: values[0], left: values[1], bottom: values[2], right: values[3])
  }

  func priorities() throws(RenderError) -> Layout.Priorities {
    if kind == .number { return try Layout.Priorities(horizontal: number(), vertical: number()) }
    let values = try tuple(.priorities)
    return Layout.Priorities(horizontal: values[0], vertical: values[1])
  }

  func transform() throws(RenderError) -> Transform {
    var items = children
    if kind == .array, (items.next()?.kind ?? .object) == .object {
      return try children.map { step throws(RenderError) in try step.transformStep() }.reduce(
        .identity
      ) { $0.then($1) }
    }
    if count == 16 {
      let values = try tuple(.matrix)
      return Transform(rows: (0..<16).map { values[$0] })
    }
    if kind == .object, member("a") == nil { return try transformStep() }
    if literalString?.foldedName == "identity" { return .identity }
    let values = try tuple(.affine)
    return Transform(
      a: values[0], b: values[1], c: values[2], d: values[3], tx: values[4], ty: values[5])
  }

  private enum Step: String, CaseIterable {
    case scale, rotate, translate, rotateX, rotateY, rotateZ, skew, perspective
  }

  /// Keys have no order in JSON, so a step with two of them would be ambiguous.
  private func transformStep() throws(RenderError) -> Transform {
    let given = children.filter { $0.kind != .null }
    guard kind == .object, given.count == 1, let value = given.first else {
      throw expected("one step in each object, as in [{\"scale\": 0.5}, {\"rotate\": \"30deg\"}]")
    }
    switch Step(name: value.key) {
    case .scale:
      guard value.count > 0 else { return .scale(try value.number()) }
      let factors = try value.point()
      return .scale(factors.x, factors.y)
    case .translate:
      let step = try value.tuple(value.count == 3 ? .point3D : .point)
      return .translate(step[0], step[1], value.count == 3 ? step[2] : 0)
    case .rotate, .rotateZ: return .rotate(try value.angle())
    case .skew: return .skew(try value.angle())
    case .rotateX: return .rotateX(try value.angle())
    case .rotateY: return .rotateY(try value.angle())
    case .perspective:
      let distance = try value.number()
      guard distance.isNormal else { throw value.expected("a distance other than 0") }
      return .perspective(distance)
    case nil:
      throw value.failure(
        "unknown step \(value.key.quoted)" + value.key.suggestion(from: Step.names))
    }
  }

  /// A fixed number of numbers: as a list, as an object with named fields, or as `NSCoder`'s text.
  @inline(__always)
  private func tuple(_ form: TupleForm) throws(RenderError) -> Tuple {
    let isPlain =
      kind == .array && count == form.count && (0..<count).allSatisfy { self[$0].kind == .number }
    return Tuple(list: self, gathered: isPlain ? nil : try tupleInOtherSpelling(form))
  }

  private func tupleInOtherSpelling(_ form: TupleForm) throws(RenderError) -> [Double] {
    if kind == .array, count == form.count {
      return try children.map { item throws(RenderError) in try item.number() }
    }
    var values = [Double](repeating: 0, count: form.count)
    if kind == .object, count == form.count {
      for (position, field) in form.fields.enumerated() {
        guard let item = member(field) else {
          throw failure("expected \(form.description), but \(field.quoted) is missing")
        }
        values[position] = try item.number()
      }
    } else {
      let fields = literalString?.split { "{}[](),".contains($0) || $0.isWhitespace } ?? []
      guard fields.count == form.count else { throw expected(form.description) }
      for (position, field) in fields.enumerated() {
        guard let value = Double(field), value.isFinite else { throw expected(form.description) }
        values[position] = value
      }
    }
    return values
  }
}

/// Numbers that are left in their list, unless they had to be gathered.
private struct Tuple {
  let list: JSON
  let gathered: [Double]?

  @inline(__always)
  subscript(position: Int) -> Double { gathered?[position] ?? list[position].literalNumber ?? 0 }
}

private enum TupleForm {
  case point, point3D, size, priorities, rect, insets, affine, matrix

  var count: Int {
    switch self {
    case .point, .size, .priorities: 2
    case .point3D: 3
    case .rect, .insets: 4
    case .affine: 6
    case .matrix: 16
    }
  }

  var fields: [String] {
    switch self {
    case .point: ["x", "y"]
    case .point3D: ["x", "y", "z"]
    case .size: ["width", "height"]
    case .priorities: ["horizontal", "vertical"]
    case .rect: ["x", "y", "width", "height"]
    case .insets: ["top", "left", "bottom", "right"]
    case .affine: ["a", "b", "c", "d", "tx", "ty"]
    case .matrix: (0..<16).map { "m\($0 / 4 + 1)\($0 % 4 + 1)" }
    }
  }

  var description: String {
    "[" + fields.joined(separator: ", ") + "]"
      + (self == .affine ? ", 16 numbers or a list of steps" : "")
  }
}
