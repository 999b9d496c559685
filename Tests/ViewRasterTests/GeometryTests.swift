import Foundation
import GoldenTesting
import Testing
import ViewRaster

struct GeometryTests {
  @Test func frameGivesBoundsAndCenter() throws {
    let inspection = try Scene(named: "geometry/frame-gives-bounds-and-center").inspected()
    let child = try inspection.entry("child").view
    #expect(child.bounds.numbers == [0, 0, 50, 50])
    #expect(child.center.numbers == [50, 50])
    #expect(
      try inspection.convert(Point(x: 50, y: 50), from: "root", to: "child").numbers == [25, 25])
  }

  /// The side of the box around a 50 × 50 square that is turned by 30°.
  static let turnedSide = 50 * (cos(Double.pi / 6) + 0.5)

  @Test(
    arguments: [
      ("smaller-bounds-keep-the-center", [37.5, 37.5, 25, 25]),
      ("scale-halves-the-frame", [25, 25, 50, 50]),
      (
        "scale-then-rotate-then-translate",
        [100 - turnedSide / 2, 200 - turnedSide / 2, turnedSide, turnedSide]
      ),
      ("rotation-about-the-center", [25.8494, 29.5096, 58.3013, 50.9808]),
      ("rotation-about-a-corner", [15, 40, 58.3013, 50.9808]),
    ] as [(String, [Double])])
  func computedFrame(name: String, frame: [Double]) throws {
    #expect(
      isClose(try Scene(named: "geometry/" + name).inspected().frame("child"), frame, within: 1e-4))
    let painted = try Pixels(named: "geometry/" + name).box { $0.x < 200 }
    #expect(
      isClose(painted, [frame[0], frame[1], frame[0] + frame[2], frame[1] + frame[3]], within: 1))
  }

  @Test(arguments: [("x", 12.5, 0), ("xy", 20, 30)])
  func boundsOriginScrollsOnlySubviews(name: String, x: Double, y: Double) throws {
    let open = try Pixels(named: "geometry/bounds-origin-\(name)-scrolls-subviews")
    #expect(open.box { $0.x == 0 } == [25 - x, max(0, 25 - y), 75 - x, 75 - y].map { 2 * $0 })
    let clipped = try Pixels(named: "geometry/bounds-origin-\(name)-leaves-clip-and-border")
    #expect(clipped.box { $0.z == 0 } == [50, 50, 150, 150])
    #expect(clipped.box { $0.y == 136 } == [26, 26, 75 - x, min(74, 75 - y)].map { 2 * $0 })
  }

  @Test func rotatedRootLiesInItsWindow() throws {
    let inspection = try Scene(named: "geometry/rotated-root").inspected()
    #expect(
      isClose(
        try inspection.convert(Point.zero, from: "child").numbers, [50, 50 - 30 * 2.0.squareRoot()])
    )
    #expect(inspection.hitTest(Point(x: 50, y: 20))?.view.id == "child")
    #expect(inspection.hitTest(Point(x: 22, y: 22)) == nil)
  }

  @Test func zoomedScrollViewConverts() throws {
    let inspection = try Scene(named: "geometry/zoomed-scroll-view").inspected()
    #expect(try inspection.entry("content").absoluteTransform.numbers == [2, 0, 0, 2, -20, -10])
    #expect(
      try inspection.convert(Rect(x: 22, y: 22, width: 16, height: 16), from: "content").numbers
        == [24, 34, 32, 32])
  }

  @Test func stickersExportAtThreeTimes() throws {
    var scene = try Scene(named: "geometry/stickers-over-a-photo")
    scene.root.subviews = [scene.root.subviews[2]]
    scene.root.backgroundColor = .clear
    scene.root.subviews[0].image = nil
    scene.root.subviews[0].backgroundColor = .black
    let pixels = try Pixels(scene)
    #expect(isClose(pixels.centroid(), [165, 330], within: 0.02))
    #expect(abs(pixels.area - 150 * 150) < 5)
  }

  @Test func exportKeepsTheScrollOffset() throws {
    let scene = try Scene(
      json: """
        {"size": [360, 640], "scale": 3, "root": {"contentOffset": [0, 44], "subviews": [
          {"bounds": [0, 0, 20, 30], "center": [100, 200], "transform": [{"rotate": "30deg"}], "backgroundColor": "red"}]}}
        """)
    #expect(isClose(try Pixels(scene).centroid(), [300, 468], within: 0.02))
  }

  @Test func farScrollIsExactAndNothingWraps() throws {
    #expect(try Pixels(named: "geometry/far-scroll").box { $0.x == 0 } == [20, 20, 60, 60])
    #expect(
      try Pixels(
        views:
          #"{"frame": [10, 16777226, 40, 40], "backgroundColor": "red", "cornerCurve": "continuous", "cornerRadius": 4}"#
      ).area == 0)
  }

  @Test func hugeRotatedViewShowsItsVisiblePart() throws {
    var scene = try Scene(named: "geometry/huge-rotated-view")
    scene.root.backgroundColor = .clear
    #expect(abs(try Pixels(scene).area - 100 * 20 / cos(Double.pi / 6)) < 3)
  }

  @Test func perspectiveCornersFollowTheArithmetic() throws {
    let scene = try Scene(named: "perspective/m34-with-an-eighth-turn")
    let inspection = try scene.inspected()
    let pixels = try Pixels(scene)
    let half = 0.5.squareRoot()
    for (x, y) in [(-100.0, -100.0), (100, -100), (100, 100), (-100, 100)] {
      let w = 1 - x * half / 500
      let corner = Point(x: 120 + x * half / w, y: 130 + y / w)
      #expect(
        isClose(
          try inspection.convert(Point(x: 100 + x, y: 100 + y), from: "card").numbers,
          corner.numbers))
      let inside = corner - Point(x: x, y: y) * 0.03
      let outside = corner + Point(x: x, y: y) * 0.02
      #expect(
        pixels[Int(inside.x), Int(inside.y)] == systemBlue
          && pixels[Int(outside.x), Int(outside.y)] == white)
      #expect(
        inspection.hitTest(inside)?.view.id == "card" && inspection.hitTest(outside)?.path == "root"
      )
    }
    #expect(isClose(try inspection.frame("card"), [120 - 100 * half, 30, 200 * half, 200]))
  }

  @Test func collapsedViewDrawsNothing() throws {
    #expect(
      try Pixels(
        views:
          #"{"bounds": [0, 0, 50, 50], "center": [50, 50], "transform": [{"scale": 0}], "backgroundColor": "red"}"#
      ).area == 0)
  }
}
