import GoldenTesting
import Testing
import ViewRaster

@testable import Pixels

struct PathKernelTests {
  /// Cairo samples 15 rows in a pixel, and flattens curves to a tenth of one.
  @Test(arguments: 0..<60) func aFillIsCairosWithinItsPrecision(seed: Int) throws {
    var random = Random(seed: seed)
    var path = Path()
    for _ in 0..<random.whole(1...2) {
      path.move(to: random.point(-20...90))
      for _ in 0..<random.whole(2...4) {
        let points = (0..<3).map { _ in random.point(-20...90) }
        path.segments.append(
          random.chance(0.5) ? .line(points[0]) : .curve(points[0], points[1], points[2]))
      }
    }
    var shape = Shape(path: path, fill: .black)
    shape.fillRule = random.pick(Shape.FillRule.allCases)
    let bounds = PixelRect(width: 67, height: 70)
    let (ours, cairos) = (try Bitmap(bounds, budget: nil), try Bitmap(bounds, budget: nil))
    try Canvas(ours).draw(shape, by: .identity)
    try CairoContext(cairos, bounds, by: CairoContext.installedLibrary())
      .fill(shape, by: .identity, budget: .unlimited)
    let errors = (0..<70).flatMap { y in
      (0..<67).map { abs(Int(ours.row(y)[$0] >> 24) - Int(cairos.row(y)[$0] >> 24)) }
    }
    // Where two edges cross within a pixel, their windings may cancel.
    #expect(errors.count { $0 > 32 } <= 4 && errors.reduce(0, +) < errors.count / 2)
  }

  @Test(arguments: 0..<20) func aTriangleCoversItsArea(seed: Int) throws {
    var random = Random(seed: seed)
    let corners = (0..<3).map { _ in random.point(0...100) }
    var view = View(frame: Rect(x: 0, y: 0, width: 100, height: 100))
    view.shape = Shape(
      path: Path(segments: [.move(corners[0]), .line(corners[1]), .line(corners[2])]), fill: .black)
    let area = abs((corners[1] - corners[0]).cross(corners[2] - corners[0])) / 2
    expect(try GoldenTesting.Pixels(Scene(root: view)).area, isNear: area, within: 0.1)
  }
}
