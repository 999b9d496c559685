import Foundation
import GoldenTesting
import Testing
import ViewRaster

struct EffectTests {
  @Test(arguments: [1.0, 2.5, 7, 20])
  func shadowIsAGaussianCutAtTwoSigma(sigma: Double) throws {
    let pixels = try Pixels(
      views:
        #"{"frame": [-500, -500, 500, 1100], "backgroundColor": "red", "shadowOpacity": 1, "shadowRadius": \#(sigma), "shadowOffset": [50, 0]}"#
    )
    func below(_ x: Double) -> Double { erf(min(2, max(-2, x)) / 2.0.squareRoot()) }
    let expected = (0..<100).map { 127.5 * (1 - below((Double($0) + 0.5 - 50) / sigma) / below(2)) }
    #expect(isClose((0..<100).map { pixels[$0, 50][3] }, expected, within: 2.5))
  }

  @Test(arguments: ["soft", "cast-by-an-image", "path", "skewed"])
  func shadowScalesWithThePicture(name: String) throws {
    #expect(
      try Pixels(named: "shadows/" + name, "--scale 3").difference(
        from: Pixels(named: "shadows/" + name), reduction: 3
      )
      .mean < 0.5)
  }

  @Test func shadowReachesInFromOutside() throws {
    // The shadow's edge lies at x = 10, where half of the blur is covered.
    let pixels = try Pixels(named: "shadows/reaches-in-from-outside")
    #expect(abs((pixels[9, 50][0] + pixels[10, 50][0]) / 2 - 127.5) < 2)
    let child =
      #"{"frame": [-60, 0, 40, 100], "shadowOpacity": 1, "shadowRadius": 0, "shadowOffset": [30, 0], "subviews": [{"frame": [0, 0, 40, 100], "backgroundColor": "red"}]}"#
    #expect(try Pixels(views: child).box() == [0, 0, 10, 100])
  }

  @Test func shadowFollowsTheLayersRules() throws {
    #expect(
      isClose(
        try Pixels(named: "shadows/inside-the-opacity-group")[60, 60], [255, 224.4, 102, 255],
        within: 1))
    #expect(
      isClose(
        try Pixels(named: "shadows/shows-through-a-translucent-background")[75, 75],
        [127, 127, 127, 255], within: 1))
    #expect(try Pixels(named: "shadows/hidden-by-clipping").box { $0.z < 255 } == [25, 25, 75, 75])
    #expect(try Pixels(named: "shadows/cast-by-a-bare-border")[52, 55] == white)
    #expect(try Pixels(views: #"{"frame": [20, 20, 50, 50], "shadowOpacity": 1}"#).area == 0)
  }

  @Test func boundsOriginMovesSubviewsAndDrawingOnly() throws {
    var scene = try Scene(named: "shadows/bounds-origin-moves-subviews-and-drawing-only")
    let scrolled = try Pixels(scene)
    #expect(scrolled.box { $0.y == 136 && $0.x == 0 } == [23, 25, 48, 50])
    #expect(scrolled.box { $0.y == 45 && $0.x == 255 } == [53, 55, 78, 80])
    scene.root.subviews[0].subviews = []
    scene.root.subviews[0].drawing = []
    let bare = try Pixels(scene)
    scene.root.subviews[0].contentOffset = .zero
    #expect(try Pixels(scene).rgba == bare.rgba)
  }

  @Test func shadowOnAMaskedTranslucentRotatedView() throws {
    // A quarter turn carries the offset (0, 12) to the left, and the mask's 40 points down the
    // screen.
    let pixels = try Pixels(named: "shadows/on-a-masked-translucent-rotated-view")
    #expect(isClose(pixels[18, 45], [127, 127, 127, 255], within: 1))
    #expect(isClose(pixels[50, 45], [127, 195, 255, 255], within: 1))
    #expect(pixels[18, 70] == white && pixels[50, 70] == white)
  }

  @Test func maskUnderPerspective() throws {
    let pixels = try Pixels(named: "masks/under-perspective")
    let reach = 40 * 0.5.squareRoot()
    let box = pixels.box { $0.x < 128 }
    #expect(
      isClose(
        [box[0], box[2]], [50 - reach / (1 - reach / 150), 50 + reach / (1 + reach / 150)],
        within: 0.6))
    #expect(pixels[48, 50] == systemBlue && pixels[18, 8] == white)
  }

  @Test func maskScalesAlphaAndScrolls() throws {
    #expect(
      isClose(
        try Pixels(named: "masks/gradient-fade")[50, 29],
        [255 * 19.5 / 80, 136 + 119 * 19.5 / 80, 255, 255], within: 1)
    )
    #expect(
      try Pixels(named: "masks/scrolls-with-bounds-origin").box { $0.x == 0 } == [10, 10, 50, 50])
  }

  @Test func backdropBlurInsideAClipSeesWhatLiesOutsideIt() throws {
    // Stripes with a period of 20 under a sigma of 12 keep e^(−2π²·144/400), under a thousandth, of
    // their contrast.
    let pixels = try Pixels(named: "backdrop/inside-a-clip")
    #expect(isClose(pixels[55, 50], [127.5, 127.5, 127.5, 255], within: 2))
    #expect(pixels[45, 50] == black && pixels[82, 16] == black && pixels[87, 50] == black)
  }

  @Test func backdropIgnoresItsOwnShadowAndDoesNotFadeAtTheEdge() throws {
    #expect(try Pixels(named: "backdrop/ignores-its-own-shadow")[26, 26] == white)
    #expect(try Pixels(named: "backdrop/at-the-edge-of-the-canvas").area == 100 * 100)
    #expect(try Pixels(named: "backdrop/at-the-edge-of-the-canvas", "--margin 9").area == 100 * 100)
  }

  /// The pixel lies (24.5, 10.5) from the middle: 0.5331 radii away, and 0.0644 turns round.
  @Test(
    arguments: [
      (#""startPoint": [0, 0], "endPoint": [1, 0]"#, 0.745),
      (#""type": "radial", "startPoint": [0.5, 0.5], "endPoint": [1, 1]"#, 0.5331),
      (#""type": "conic", "startPoint": [0.5, 0.5], "endPoint": [1, 0.5]"#, 0.0644),
      (#""locations": [0.5, 0.75]"#, 0.42),
    ] as [(String, Double)])
  func gradientBlendsInEncodedSRGB(keys: String, fraction: Double) throws {
    let pixels = try Pixels(
      views: #"{"frame": [0, 0, 100, 100], "gradient": {"colors": ["black", "white"], \#(keys)}}"#)
    #expect(abs(pixels[74, 60][0] - 255 * fraction) <= 1)
  }

  /// An ellipse has πab, and a parabola's segment two thirds of its box.
  @Test(
    arguments: [
      (#""path": "M10 50a40 20 0 1 0 80 0a40 20 0 1 0-80 0", "fill": "red""#, 2513.3),
      (#""path": "M10 90Q50-70 90 90z", "fill": "red""#, 4266.7),
      (#""path": "M0 0H60V60H0zm20 20h20v20h-20z", "fill": "red", "fillRule": "evenOdd""#, 3200),
      (#""path": "M20 50H80", "stroke": "red", "lineWidth": 10, "lineCap": "square""#, 700),
      (#""path": "M20 50H80", "stroke": "red", "lineWidth": 20, "lineCap": "round""#, 1514.2),
      (#""path": "M-1e7 50H1e7", "stroke": "red", "lineWidth": 10, "dash": [15, 5]"#, 750),
      (#""path": "M20 20H70V70", "stroke": "red", "lineWidth": 20, "lineJoin": "bevel""#, 1950),
    ] as [(String, Double)])
  func drawingHasItsArea(keys: String, area: Double) throws {
    #expect(
      abs(
        try Pixels(views: #"{"frame": [0, 0, 100, 100], "drawing": [{\#(keys)}]}"#).area / area - 1)
        < 0.004)
  }

  @Test func tintAndNearestFilter() throws {
    #expect(try Pixels(named: "images/tint")[46, 48] == [97, 85, 245, 255])
    let pixels = try Pixels(named: "images/nearest-filter")
    #expect(pixels[49, 49] == systemPink && pixels[50, 49] == systemYellow)
  }

  @Test func continuousCornerReachesFurtherAndBlendsToACircle() throws {
    let keys =
      #""frame": [0, 0, 100, 100], "backgroundColor": "black", "cornerCurve": "continuous""#
    #expect(
      abs(try Pixels(views: #"{\#(keys), "cornerRadius": 50}"#).area / (Double.pi * 2500) - 1)
        < 0.003)
    // At 0.63 radii along the edge the curve lies 0.0749 radii in; a circle lies 0.0703 in.
    let pixels = try Pixels(views: #"{\#(keys), "cornerRadius": 30}"#, "--scale 10")
    #expect(abs((0..<50).reduce(0) { $0 + 1 - pixels[189, $1][3] / 255 } - 0.074911 * 300) < 0.3)
  }

  @Test func farSideOfAPlaneIsEvenAndItsEdgesAreSoft() throws {
    let pixels = try Pixels(
      views:
        #"{"bounds": [0, 0, 90, 300], "center": [50, 50], "image": "checker.png", "transform": [{"rotateX": "80deg"}, {"perspective": 400}]}"#
    )
    #expect(pixels.all.allSatisfy { $0.w < 255 || abs(Int($0.x) - 128) <= 3 })
    #expect(pixels.all.count { (20...235).contains($0.w) } > 60)
  }

  @Test func whatPassesBehindTheEyeIsCutOff() throws {
    // The floor's far end, 2,000 points back, is the highest thing that may show.
    let top = 80 - 2000 * cos(85 * Double.pi / 180) / (1 + 20 * sin(85 * Double.pi / 180))
    #expect(
      isClose(
        try Pixels(named: "perspective/floor-passes-behind-the-eye").box { $0.z < 128 },
        [0, 2 * top, 200, 200],
        within: 1))
    #expect(try Pixels(named: "perspective/single-sided-back-is-hidden")[72, 50] == white)
  }

  @Test(arguments: [
    #""shadowOpacity": 1, "shadowRadius": 1e6"#, #""backdropBlur": 1e6"#,
    #""transform": [{"rotateY": 1.5}, {"perspective": 0.01}]"#,
    #""shadowOpacity": 1, "shadowRadius": 1e4, "subviews": [{"frame": [-1e5, -1e5, 2e5, 2e5], "backgroundColor": "red"}]"#,
  ])
  func extremeEffectsNeedLittleMemory(keys: String) throws {
    var limits = Limits()
    limits.offscreenBytes = 8_000_000
    let scene = try Scene(
      views: #"{"bounds": [0, 0, 60, 60], "center": [50, 50], "backgroundColor": "red", \#(keys)}"#)
    #expect(try Pixels(Renderer(limits: limits).render(scene)).area > 0)
  }
}
