import Budgeting
import Testing
import ViewRaster

@testable import Pixels

/// Strokes are held to geometry: areas, and distances from the path.
struct StrokerTests {
  private func stroke(
    _ data: String, width: Double = 10, cap: Shape.LineCap = .butt, join: Shape.LineJoin = .miter,
    dash: [Double] = [], phase: Double = 0
  ) throws -> Shape {
    var shape = Shape(path: try Path(svg: data), stroke: .black, lineWidth: width)
    (shape.lineCap, shape.lineJoin, shape.dash, shape.dashPhase) = (cap, join, dash, phase)
    return shape
  }

  /// The alpha of each of 100 × 100 pixels, from 0 to 1, painted in bands of some rows.
  private func coverage(of shape: Shape, by map: Affine = Affine(), rows: Int = 100) throws
    -> [Double]
  {
    let bitmap = try Bitmap(PixelRect(width: 100, height: 100), budget: nil)
    for band in bitmap.bounds.bands(ofHeight: rows) {
      try Canvas(bitmap).clipped(to: band).draw(shape, by: map)
    }
    let rgba = bitmap.rgba
    return stride(from: 3, to: rgba.count, by: 4).map { Double(rgba[$0]) / 255 }
  }

  private func area(of shape: Shape, by map: Affine = Affine()) throws -> Double {
    try coverage(of: shape, by: map).reduce(0, +)
  }

  private static let square = "M20 20H80V80H20Z"
  private static let ring = "M20 50A30 30 0 0 0 80 50A30 30 0 0 0 20 50Z"

  @Test func capsAddTheirAreas() throws {
    let line = "M20 20L50 60"
    expect(try area(of: stroke(line)), isNear: 500, within: 1)
    expect(try area(of: stroke(line, cap: .square)), isNear: 600, within: 1)
    expect(try area(of: stroke(line, cap: .round)), isNear: 500 + .pi * 25, within: 2.5)
    #expect(try area(of: stroke("M50 50Z")) == 0)
    #expect(try area(of: stroke("M50 50Z", cap: .square)) == 100)
    expect(try area(of: stroke("M50 50L50 50", cap: .round)), isNear: .pi * 25, within: 2.5)
  }

  @Test func joinsAddTheirAreas() throws {
    let frame: Double = 70 * 70 - 50 * 50
    #expect(try area(of: stroke(Self.square)) == frame)
    expect(try area(of: stroke(Self.square, join: .bevel)), isNear: frame - 50, within: 1)
    expect(
      try area(of: stroke(Self.square, join: .round)), isNear: frame - (4 - .pi) * 25, within: 2.5)
    // A right angle's mitre is √2 widths long.
    var limited = try stroke(Self.square)
    limited.miterLimit = 1.42
    #expect(try area(of: limited) == frame)
    limited.miterLimit = 1.41
    expect(try area(of: limited), isNear: frame - 50, within: 1)
  }

  @Test func ringsHaveTheirAreasAlsoUnderAPenWiderThanTheyAre() throws {
    expect(try area(of: stroke(Self.ring)), isNear: 2 * .pi * 30 * 10, within: 4)
    let loop = "M48 50A2 2 0 0 0 52 50A2 2 0 0 0 48 50Z"
    expect(try area(of: stroke(loop, width: 60)) / (.pi * 32 * 32), isNear: 1, within: 0.005)
    // A quarter turn sweeps a sector on each side of the centre.
    let sectors = try area(of: stroke("M52 50A2 2 0 0 1 50 52", width: 60))
    expect(sectors / (.pi / 4 * (32 * 32 + 28 * 28)), isNear: 1, within: 0.01)
  }

  @Test func aSquashedPenIsAnEllipse() throws {
    let dot = try stroke("M50 50Z", width: 80, cap: .round)
    expect(try area(of: dot, by: Affine(d: 0.25)) / (.pi * 40 * 10), isNear: 1, within: 0.01)
  }

  @Test(arguments: [0, 3, -4, 1e6 + 3])
  func dashesLieWhereTheirPhasePutsThem(phase: Double) throws {
    // The line starts far outside, a whole number of periods away.
    let line = try stroke("M-3000000 50H3000000", dash: [7, 2, 6], phase: phase)
    let row = try coverage(of: line)[5000..<5100]
    let period = [(7, 1.0), (2, 0), (6, 1), (7, 0), (2, 1), (6, 0)].flatMap {
      repeatElement($1, count: $0)
    }
    #expect(
      isClose(Array(row), (0..<100).map { period[(Int(phase) + 30 + $0) % 30] }, within: 0.02))
  }

  @Test func dashesOnALoopJoinAtItsStartAndEndSquarely() throws {
    // Each dash goes round a corner, the first of them round the start.
    #expect(try area(of: stroke(Self.square, dash: [40, 20], phase: 20)) == 4 * 400)
    let eighth = 2 * Double.pi * 30 / 8
    let ticks = try coverage(of: stroke(Self.ring, width: 30, dash: [eighth]))
    expect(ticks.reduce(0, +), isNear: .pi * 30 * 30, within: 6)
    // The dashes end on the radii, so one side of the vertical one is full and the other empty.
    for left in stride(from: 6749, to: 9349, by: 100) {
      expect(abs(ticks[left] - ticks[left + 1]), isNear: 1, within: 0.1)
    }
    let dots = try stroke("M10 50H95", cap: .round, dash: [0, 20])
    expect(try area(of: dots) / (5 * .pi * 25), isNear: 1, within: 0.03)
  }

  @Test func aVeryWideLineHasItsEdgeInPlace() throws {
    let radius = 5e7
    let disc = try stroke("M\(40 - radius) 50Z", width: 2 * radius, cap: .round)
    expect(try area(of: disc), isNear: 4000, within: 10)
    expect(try area(of: stroke("M-1e300 50H1e300")), isNear: 1000, within: 1)
  }

  /// With round caps and joins, a stroke is all that lies within half its width of the path.
  @Test(arguments: 0..<60)
  func aRoundStrokeIsWhatLiesNearItsPath(seed: Int) throws {
    var random = Random(seed: seed)
    let path = random.path(on: seed % 2 == 0 ? 0.001 : 20)
    var shape = Shape(path: path, stroke: .black, lineWidth: random.number(3...40))
    (shape.lineCap, shape.lineJoin) = (.round, .round)
    let line = MeasuredPath(path)
    let samples = stride(from: 0, through: line.length + 0.2, by: 0.25).map {
      line.length == 0 ? path.segments[0].points[0] : line.point(at: min($0, line.length))
    }
    let covered = try coverage(of: shape, rows: 17)
    let wrong = (0..<150).map { _ in random.whole(0...9999) }.filter { index in
      let center = Point(x: Double(index % 100) + 0.5, y: Double(index / 100) + 0.5)
      let outside =
        samples.reduce(.infinity) { min($0, ($1 - center).length) } - shape.lineWidth / 2
      return abs(outside) > 1 && abs(covered[index] - (outside < 0 ? 1 : 0)) > 0.02
    }
    #expect(wrong == [], "\(path.svg)")
  }

  /// A scribble of many segments is drawn without an outline. The two differ most where it crosses
  /// itself, since two edges that each cover half of a pixel count as one there.
  @Test(arguments: 0..<40)
  func aScribbleHasThePixelsOfItsOutline(seed: Int) throws {
    var random = Random(seed: seed)
    var path = Path()
    while path.segments.count < 16 { path.segments += random.path(on: 0.001).segments }
    let ink = Color(red: 0, green: 0, blue: 0, alpha: seed % 2 == 0 ? 1 : 0.5)
    var shape = Shape(path: path, stroke: ink, lineWidth: random.number(2...20))
    (shape.lineCap, shape.lineJoin) = (.round, .round)
    let map = Transform.rotate(random.number(-0.3...0.3)).affine.then(Affine(scale: 1.25))
    let outline = Shape(path: try Stroker.outline(of: shape, tolerance: 0.02), fill: ink)
    let drawn = try coverage(of: shape, by: map, rows: 23)
    let differences = zip(drawn, try coverage(of: outline, by: map)).map { abs($0 - $1) }
    #expect(drawn.max() ?? 0 <= ink.alpha + 0.003)
    #expect(differences.reduce(0, +) / drawn.reduce(0, +) < 0.025, "\(path.svg)")
    #expect(differences.filter { $0 > 0.25 }.count < 40, "\(path.svg)")
  }

  @Test func aLineOfManySegmentsHasTheAreaOfOne() throws {
    let steps = (1...20).map { "L\(20 + 1.5 * Double($0)) \(20 + 2 * $0)" }.joined()
    let line = try stroke("M20 20" + steps + "M80 20", cap: .round, join: .round)
    expect(try area(of: line), isNear: 500 + .pi * 25, within: 1)
  }

  @Test func dashesPastTheWorkLimitAreRefusedBeforeAnyIsMade() throws {
    // A million dashes pass the work limit. Were they made first, the memory would run out sooner.
    let budget = Budget(memory: MemoryBudget(limit: 100_000), steps: 1_000_000_000)
    let line = try stroke("M0 0H2000000", dash: [1])
    let error = #expect(throws: RenderError.self) {
      try Stroker.outline(of: line, tolerance: 0.05, budget: budget)
    }
    #expect(error?.description.contains("work limit") == true)
  }

  @Test func anOutlinesMemoryIsCharged() throws {
    // Each dash has four corners of two doubles, so 20,000 take over a megabyte.
    let budget = Budget(memory: MemoryBudget(limit: 1_000_000), steps: .max)
    let (short, long) = try (stroke("M0 0H400", dash: [1]), stroke("M0 0H40000", dash: [1]))
    #expect(try Stroker.outline(of: short, tolerance: 0.05, budget: budget).runs.count == 200)
    let error = #expect(throws: RenderError.self) {
      try Stroker.outline(of: long, tolerance: 0.05, budget: budget)
    }
    #expect(error?.description.contains("memory") == true)
  }

  @Test(arguments: 0..<30)
  func bandsAndTheOutlineGiveThePixelsOfTheWholeStroke(seed: Int) throws {
    var random = Random(seed: seed)
    var shape = Shape(path: random.path(on: 0.001), stroke: .black, lineWidth: random.number(1...9))
    shape.lineCap = random.pick(Shape.LineCap.allCases)
    shape.lineJoin = random.pick(Shape.LineJoin.allCases)
    if seed % 2 == 0 { shape.dash = [random.number(0...30), random.number(2...9)] }
    let outline = Shape(path: try Stroker.outline(of: shape, tolerance: 0.05), fill: .black)
    #expect(isClose(try coverage(of: shape, rows: 9), try coverage(of: outline), within: 0.1))
  }
}

extension Random {
  /// One subpath. On a coarse grid, points coincide, curves have cusps and lines double back.
  fileprivate mutating func path(on grid: Double) -> Path {
    func place() -> Point {
      let steps = point(0...100) * (1 / grid)
      return Point(x: steps.x.rounded(), y: steps.y.rounded()) * grid
    }
    var path = Path()
    path.move(to: place())
    for _ in 0..<whole(1...4) {
      path.segments.append(chance(0.5) ? .line(place()) : .curve(place(), place(), place()))
    }
    if chance(0.3) { path.close() }
    return path
  }
}
