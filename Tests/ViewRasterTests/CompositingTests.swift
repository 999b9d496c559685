import Foundation
import GoldenTesting
import Pixels
import Testing
import ViewRaster

struct CompositingTests {
  @Test func renderOrderIsBackgroundImageSubviewsBorder() throws {
    let pixels = try Pixels(named: "compositing/render-order", "--scale 1")
    #expect(
      [pixels[25, 75], pixels[50, 60], pixels[52, 36], pixels[60, 17]] == [
        [0, 195, 208, 255], systemYellow, systemPink, [97, 85, 245, 255],
      ])
  }

  @Test func alphaFadesOneGroup() throws {
    #expect(
      isClose(
        try Pixels(named: "compositing/group-alpha")[50, 60], [255, 150, 170, 255], within: 1))
  }

  @Test func zPositionOrdersDrawingButNotTouches() throws {
    let scene = try Scene(named: "compositing/z-position")
    #expect(try Pixels(scene)[50, 50] == systemBlue)
    #expect(try scene.inspected().hitTest(Point(x: 50, y: 50))?.path == "root.subviews[2]")
  }

  @Test(arguments: [1, 2, 3], [1.0, 0.5])
  func neighboursLeaveNoSeam(scale: Int, alpha: Double) throws {
    let halves =
      #"{"frame": [0, 0, 37, 100], "backgroundColor": "black"}, {"frame": [37, 0, 63, 100], "backgroundColor": "black"}"#
    let pixels = try Pixels(
      views: #"{"frame": [0, 0, 100, 100], "alpha": \#(alpha), "subviews": [\#(halves)]}"#,
      "--scale \(scale)")
    #expect(Set(pixels.all) == [SIMD4(0, 0, 0, alpha == 1 ? 255 : 128)])
  }

  @Test func clipLetsNoBackgroundBleed() throws {
    #expect(
      try Pixels(named: "compositing/rounded-clip-does-not-bleed").all.allSatisfy {
        $0.x == $0.y && $0.z == 255
      })
  }

  @Test func fractionalEdgesGetTheirCoverage() throws {
    let pixels = try Pixels(named: "compositing/fractional-edges")
    #expect(
      isClose(
        [pixels[2, 4][0], pixels[5, 2][0], pixels[2, 2][0], pixels[4, 12][0]],
        [127.5, 63.75, 159.4, 127.5], within: 1))
  }

  @Test func imagesHaveNoDarkFringe() throws {
    let disc = try pngURI(width: 64, height: 64) { x, y in
      hypot(Double(x) - 31.5, Double(y) - 31.5) < 28 ? 0xFFFF_FFFF : 0
    }
    for scale in [0.4, 1.3] {
      let pixels = try Pixels(
        views:
          #"{"bounds": [0, 0, 64, 64], "center": [50, 50], "image": "\#(disc)", "transform": [{"scale": \#(scale)}, {"rotate": 0.5}]}"#
      )
      #expect(pixels.all.allSatisfy { $0.w < 16 || $0.min() >= min(250, $0.w) && $0.x >= 250 })
      #expect(abs(pixels.area / (Double.pi * 28 * 28 * scale * scale) - 1) < 0.02)
    }
  }

  @Test func stretchedPixelIsOpaqueToItsCorners() throws {
    let dot = try pngURI(width: 1, height: 1) { _, _ in 0xFF10_2030 }
    #expect(
      try Set(Pixels(views: #"{"frame": [0, 0, 100, 100], "image": "\#(dot)"}"#).all) == [
        SIMD4(16, 32, 48, 255)
      ])
  }

  @Test func reducedCheckerboardIsEvenGrey() throws {
    let board = try pngURI(width: 4000, height: 400) { x, y in
      (x + y) % 2 == 0 ? 0xFFFF_FFFF : 0xFF00_0000
    }
    #expect(
      try Pixels(views: #"{"frame": [0, 0, 100, 100], "image": "\#(board)"}"#).all.allSatisfy {
        (127...128).contains($0.x)
      })
  }

  @Test func groupIsAsSharpAsNoGroup() throws {
    let content = #""frame": [0, 0, 100, 100], "image": "hills.png", "borderWidth": 0.25"#
    let plain = try Pixels(views: "{\(content)}", "--scale 4")
    let faded = try Pixels(views: #"{\#(content), "alpha": 0.5}"#, "--scale 4")
    #expect(
      zip(plain.all, faded.all).allSatisfy { a, b in
        b.w == 128 && (0..<3).allSatisfy { abs(Int(a[$0]) - Int(b[$0])) <= 1 }
      })
  }

  @Test(
    arguments: [
      ("scaleToFill", [10, 10, 90, 90]), ("scaleAspectFit", [10, 23.33, 90, 76.67]),
      ("scaleAspectFill", [0, 10, 100, 90]),
      ("center", [20, 30, 80, 70]), ("topLeft", [10, 10, 70, 50]), ("top", [20, 10, 80, 50]),
      ("topRight", [30, 10, 90, 50]),
      ("left", [10, 30, 70, 70]), ("right", [30, 30, 90, 70]), ("bottomLeft", [10, 50, 70, 90]),
      ("bottom", [20, 50, 80, 90]),
      ("bottomRight", [30, 50, 90, 90]), ("redraw", [10, 10, 90, 90]),
    ] as [(String, [Double])])
  func contentModePlacesA60By40Image(mode: String, box: [Double]) throws {
    #expect(
      try Pixels(
        views: #"{"frame": [10, 10, 80, 80], "image": "hills.png", "contentMode": "\#(mode)"}"#
      ).box {
        $0.w > 127
      } == box.map { $0.rounded() })
  }

  @Test func shapesHaveTheirAreas() throws {
    func area(_ keys: String) throws -> Double {
      try Pixels(views: #"{"frame": [10, 20, 80, 60], \#(keys)}"#).area
    }
    #expect(try area(#""borderWidth": 5"#) == 1300)
    #expect(
      abs(try area(#""backgroundColor": "red", "cornerRadius": 20"#) - (4800 - (4 - .pi) * 400)) < 1
    )
    #expect(
      abs(try area(#""backgroundColor": "red", "cornerRadius": 999"#) - (1200 + .pi * 900)) < 1)
    #expect(
      abs(
        try area(#""backgroundColor": "red", "cornerRadius": 20, "maskedCorners": ["minXMinY"]"#)
          - (4800 - (4 - .pi) * 100)) < 2)
  }

  /// Each view fails as soon as it is in sight, which shows that only being out of sight spares it.
  @Test(arguments: [
    (#"{"frame": [0, ?, 9, 9], "image": "no.png"}"#, "200", "0"),
    (#"{"frame": [0, 0, 9, 9], "image": "no.png", "hidden": ?}"#, "true", "false"),
    (
      #"{"frame": [0, 0, 9, 9], "clipsToBounds": ?, "subviews": [{"frame": [50, 50, 9, 9], "image": "no.png"}]}"#,
      "true", "false"
    ),
  ])
  func viewThatCannotBeSeenOpensNoImage(view: String, unseen: String, seen: String) throws {
    #expect(try Pixels(views: view.replacing("?", with: unseen)).area == 0)
    expectError(.asset, containing: "no.png") { try Pixels(views: view.replacing("?", with: seen)) }
  }

  @Test(arguments: 0..<40)
  func fastRoundedRectanglesAgreeWithCairo(seed: Int) throws {
    var random = Random(seed: seed)
    let shape = RoundedRect(
      Rect(x: 0, y: 0, width: random.number(4...50), height: random.number(4...50)),
      radius: random.number(0...25))
    let map = Transform.scale(random.number(0.8...1.5)).then(
      .rotate(seed % 2 == 0 ? 0 : random.number(0...7))
    ).affine
      .translated(by: random.point(110...111))
    let width = random.number(1...2)
    func coverage(_ paint: (Canvas) throws -> Void) throws -> [Int] {
      let canvas = Canvas(
        try Bitmap(PixelRect(width: 220, height: 220), budget: nil),
        budget: .unlimited)
      try paint(canvas)
      return canvas.bitmap.rgba.map(Int.init)
    }
    var ring = Shape(
      path: Path(segments: shape.path.segments + shape.inset(by: width).path.segments), fill: .black
    )
    ring.fillRule = .evenOdd
    let pairs = [
      (
        try coverage { try $0.fill(shape, by: map, with: .black) },
        try coverage { try $0.draw(Shape(path: shape.path, fill: .black), by: map) }
      ),
      (
        try coverage {
          try $0.fill(shape, by: map, with: .clear, border: .black, borderWidth: width)
        },
        try coverage { try $0.draw(ring, by: map) }
      ),
    ]
    for (fast, cairo) in pairs {
      // Cairo flattens curves to within a tenth of a pixel, which is 26 levels, and samples 15 rows
      // to a pixel.
      #expect(zip(fast, cairo).allSatisfy { abs($0 - $1) <= 48 })
      #expect(abs(Double(fast.reduce(0, +)) / Double(cairo.reduce(0, +)) - 1) < 0.02)
    }
  }
}
