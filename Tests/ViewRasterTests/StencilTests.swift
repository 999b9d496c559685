import Testing
import ViewRaster

@testable import Pixels

/// A stencil is held to the path that it was made from.
struct StencilTests {
  private func picture(_ draw: (Canvas) throws -> Void) throws -> [Double] {
    let bitmap = try Bitmap(PixelRect(width: 70, height: 50), budget: nil)
    Canvas(bitmap).fill(with: .white)
    try draw(Canvas(bitmap))
    return bitmap.rgba.map(Double.init)
  }

  @Test(arguments: 0..<40)
  func aMovedStencilPaintsWhatItsPathDoesWithinAnyClip(seed: Int) throws {
    var random = Random(seed: seed)
    var path = Path()
    path.move(to: random.point(0...40))
    path.segments.append(.line(random.point(0...40)))
    path.segments.append(.line(random.point(0...40)))
    let (x, y) = (random.whole(-20...50), random.whole(-20...30))
    let clip = PixelRect(
      minX: random.whole(0...20), minY: random.whole(0...20), maxX: random.whole(21...70),
      maxY: random.whole(21...50))
    let ink = Color(red: 0.2, green: 0.4, blue: 0.9, alpha: random.number(0.3...1))
    var sum = Stencil(clip)
    sum.add(try Stencil(path, by: .identity), x: x, y: y)
    let filled = try picture {
      try $0.clipped(to: clip).draw(
        Shape(path: path, fill: ink), by: Affine(tx: Double(x), ty: Double(y)))
    }
    #expect(isClose(try picture { $0.fill(sum, with: ink) }, filled, within: 1))
  }

  @Test(arguments: 0..<20)
  func coarseLevelsStayNearAndLeaveNoSeam(seed: Int) throws {
    var random = Random(seed: seed)
    let edge = random.number(5...60)
    var sum = Stencil(PixelRect(width: 70, height: 50))
    for (from, to) in [(0, edge), (edge, 70)] {
      let box = Path(rect: Rect(x: from, y: 0, width: to - from, height: 50))
      var fine = Stencil(sum.bounds)
      fine.add(try Stencil(box, by: .identity), x: 0, y: 0)
      var coarse = fine
      coarse.coarsen()
      let pictures = try [fine, coarse].map { own in try picture { $0.fill(own, with: .black) } }
      #expect(isClose(pictures[0], pictures[1], within: 4))
      sum.add(coarse, x: 0, y: 0)
    }
    #expect(Set(try picture { $0.fill(sum, with: .black) }) == [0, 255])
  }

  @Test(arguments: [10.5, 4])
  func shapesThatAbutOrOverlapArePaintedOnce(secondStart: Double) throws {
    var sum = Stencil(PixelRect(width: 70, height: 50))
    for (from, to) in [(0, 10.5), (secondStart, 70)] {
      let box = Path(rect: Rect(x: from, y: 0, width: to - from, height: 50))
      sum.add(try Stencil(box, by: .identity), x: 0, y: 0)
    }
    let drawn = try picture { $0.fill(sum, with: Color(red: 0, green: 0, blue: 0, alpha: 0.4)) }
    #expect(Set(drawn) == [153, 255])
  }
}
