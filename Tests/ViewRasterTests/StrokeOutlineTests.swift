import Budgeting
import Testing
import ViewRaster

@testable import Pixels

struct StrokeOutlineTests {
  private func pixels(of shape: Shape, by map: Affine = Affine(), outlined: Bool) throws -> [UInt8]
  {
    let bitmap = try Bitmap(PixelRect(width: 100, height: 100), budget: nil)
    var cairo = CairoContext(
      bitmap, bitmap.bounds, by: try CairoContext.installedLibrary(), budget: .unlimited)
    cairo.outlinesStrokes = outlined
    try cairo.draw(shape, by: map)
    return bitmap.rgba
  }

  /// On a coarse grid, points coincide, curves have cusps and lines run along the pen's sides.
  /// About one stroke in a thousand differs in a few pixels, and five on that grid.
  @Test(
    .enabled(if: Canvas.cairoVersion.hasPrefix("1.16."), "Cairo 1.16 is the reference"),
    arguments: [0.001, 20])
  func outlineNearlyAlwaysHasThePixelsOfCairosOwnStroke(grid: Double) throws {
    let differing = try (0..<1000).filter { seed in
      var random = Random(seed: seed)
      let shape = random.strokedShape(on: grid)
      let squashed = Transform.scale(random.pick([1, -1]), random.number(0.3...1))
        .then(.rotate(random.number(-3...3))).affine
      let map = (random.chance(0.3) ? squashed : Affine()).translated(by: Point(x: 50, y: 50))
      return try pixels(of: shape, by: map, outlined: true)
        != pixels(of: shape, by: map, outlined: false)
    }
    #expect(differing.count < 10, "\(differing)")
  }

  /// A ring; a line with a half disc at each end; a square frame with round outer corners.
  @Test(
    arguments: [
      ("M20 50A30 30 0 0 0 80 50A30 30 0 0 0 20 50Z", 2 * Double.pi * 30 * 10),
      ("M20 20L50 60", 50 * 10 + .pi * 25),
      ("M20 20H80V80H20Z", 70 * 70 - 50 * 50 - (4 - .pi) * 25),
    ] as [(String, Double)])
  func outlineCoversTheAreaOfItsStroke(data: String, area: Double) throws {
    var shape = Shape(path: try Path(svg: data), fill: nil)
    shape.stroke = .black
    shape.lineWidth = 10
    shape.lineCap = .round
    shape.lineJoin = .round
    let rgba = try pixels(of: shape, outlined: true)
    let ink = stride(from: 3, to: rgba.count, by: 4).reduce(0) { $0 + Double(rgba[$1]) / 255 }
    // The pen's polygon lies within a tenth of a pixel of its circle.
    #expect(abs(ink - area) < 2 * .pi * 5 * 0.1)
  }
}

extension Random {
  fileprivate mutating func strokedShape(on grid: Double) -> Shape {
    func place() -> Point {
      let steps = point(-40...40) * (1 / grid)
      return Point(x: steps.x.rounded(), y: steps.y.rounded()) * grid
    }
    var segments = [Path.Segment.move(place())]
    for _ in 0..<whole(1...5) {
      let line = Path.Segment.line(place())
      let curve = Path.Segment.curve(place(), place(), place())
      segments.append(pick([line, line, line, curve, curve, .close, .move(place())]))
    }
    var shape = Shape(path: Path(segments: segments), fill: nil)
    shape.stroke = .black
    shape.lineWidth = pick([number(0.01...1), number(1...20)])
    shape.lineCap = pick(Shape.LineCap.allCases)
    shape.lineJoin = pick(Shape.LineJoin.allCases)
    shape.miterLimit = number(1...10)
    return shape
  }
}
