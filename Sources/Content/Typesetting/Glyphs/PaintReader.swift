import FileAccess
import Pixels
import ViewTree

/// Reads the tree of paints of one COLRv1 glyph. The numbers are OpenType's formats.
struct PaintReader {
  let table: ColorTable
  let sources: ColorTable.Sources
  /// Paints may be shared, so a small table can describe a huge tree.
  private(set) var stepsLeft = 20_000

  private static let deepest = 64

  mutating func painting(at start: ByteReader, depth: Int) throws -> Painting {
    try spend(1)
    guard depth < Self.deepest else { throw ColorTable.Unreadable() }
    var fields = start
    func child() throws -> Painting {
      try painting(at: start.advanced(by: fields.unsigned(3)), depth: depth + 1)
    }
    switch try fields.unsigned(1) {
    case 1:
      let count = try fields.unsigned(1)
      let first = try fields.unsigned(4)
      return .layers(
        try (first..<first + count).map { try painting(at: table.layer($0), depth: depth + 1) })
    case 2, 3:
      return .solid(try color(&fields))
    case let format where (4...9).contains(format):
      let line = try start.advanced(by: fields.unsigned(3))
      return try gradient(Self.geometry(format, &fields), line: line, isVariable: format % 2 == 1)
    case 10:
      let inner = try child()
      return .clipped(sources.outline(UInt32(try fields.unsigned(2))), inner)
    case 11:
      guard let root = try table.rootPaint(of: fields.unsigned(2)) else { return .layers([]) }
      return try painting(at: root, depth: depth + 1)
    case 12, 13:
      let inner = try child()
      var matrix = try start.advanced(by: fields.unsigned(3))
      let m = try (0..<6).map { _ in Double(try matrix.signed(4)) / 65_536 }
      return .transformed(Affine(a: m[0], b: m[1], c: m[2], d: m[3], tx: m[4], ty: m[5]), inner)
    case let format where (14...31).contains(format):
      let inner = try child()
      return .transformed(try Self.map(format, &fields), inner)
    case 32:
      let source = try child()
      let mode = try fields.unsigned(1)
      return try composite(source, mode: mode, backdrop: child())
    default:
      throw ColorTable.Unreadable()
    }
  }

  private mutating func spend(_ steps: Int) throws {
    stepsLeft -= steps
    if stepsLeft < 0 { throw ColorTable.Unreadable() }
  }

  private func color(_ fields: inout ByteReader) throws -> Color {
    try sources.color(fields.unsigned(2)).faded(by: fields.fraction().clamped(to: 0...1))
  }

  private mutating func gradient(
    _ geometry: RepeatingGradient.Geometry, line: ByteReader, isVariable: Bool
  ) throws -> Painting {
    var fields = line
    let continuation = RepeatingGradient.Continuation(rawValue: try fields.unsigned(1)) ?? .pad
    let count = try fields.unsigned(2)
    try spend(count)
    let stops = try (0..<count).map { _ in
      var stop = try fields.take(isVariable ? 10 : 6)
      return (position: try stop.fraction(), color: try color(&stop))
    }
    return .gradient(RepeatingGradient(geometry, stops: stops, continuation: continuation))
  }

  private static func geometry(_ format: Int, _ fields: inout ByteReader) throws
    -> RepeatingGradient.Geometry
  {
    let first = try fields.point()
    switch format {
    case 4, 5:
      // Lines of one colour are parallel to the step to the third point.
      let step = try fields.point() - first
      let along = try fields.point() - first
      guard along != .zero else { return .linear(from: first, to: first) }
      let normal = along.unit.turned
      return .linear(from: first, to: first + normal * step.dot(normal))
    case 6, 7:
      return try .radial(
        from: first, fromRadius: Double(fields.unsigned(2)), to: fields.point(),
        toRadius: Double(fields.unsigned(2)))
    default:
      return try .sweep(
        center: first, from: (fields.fraction() + 1) * .pi, to: (fields.fraction() + 1) * .pi)
    }
  }

  /// From 16 on, each kind of map has four formats: plain and about a centre, each also variable.
  private static func map(_ format: Int, _ fields: inout ByteReader) throws -> Affine {
    guard format >= 16 else { return Affine(translation: try fields.point()) }
    func slope(_ halfTurns: Double) -> Double {
      let turn = Transform.rotate(halfTurns * .pi).affine
      return turn.b / turn.a
    }
    let first = try fields.fraction()
    let map =
      switch format / 4 {
      case 4: Affine(a: first, d: try fields.fraction())
      case 5: Affine(scale: first)
      case 6: Transform.rotate(first * .pi).affine
      default: Affine(b: slope(try fields.fraction()), c: -slope(first))
      }
    guard format % 4 >= 2 else { return map }
    let center = try fields.point()
    return Affine(translation: -center).then(map).translated(by: center)
  }

  /// The Porter-Duff operators that we lack are those that we have, with their operands swapped.
  private mutating func composite(_ source: Painting, mode: Int, backdrop: Painting) throws
    -> Painting
  {
    let blends: [View.BlendMode] = [
      .plusLighter, .screen, .overlay, .darken, .lighten, .colorDodge, .colorBurn, .hardLight,
      .softLight, .difference, .exclusion, .multiply, .hue, .saturation, .color, .luminosity,
    ]
    switch mode {
    case 1: return source
    case 2: return backdrop
    case 3: return .layers([backdrop, source])
    case 4: return .layers([source, backdrop])
    case 5: return .blended(backdrop, .destinationIn, source)
    case 6: return .blended(source, .destinationIn, backdrop)
    case 7: return .blended(backdrop, .destinationOut, source)
    case 8: return .blended(source, .destinationOut, backdrop)
    case 9: return .blended(source, .sourceAtop, backdrop)
    case 10: return .blended(backdrop, .sourceAtop, source)
    case 11:
      // Exclusive-or paints both operands twice, so nesting it doubles the work.
      try spend(stepsLeft / 2 + 1000)
      let sourceAlone = Painting.blended(backdrop, .destinationOut, source)
      return .blended(sourceAlone, .plusLighter, .blended(source, .destinationOut, backdrop))
    case 12..<12 + blends.count: return .blended(source, blends[mode - 12], backdrop)
    default: return .layers([])
    }
  }
}
