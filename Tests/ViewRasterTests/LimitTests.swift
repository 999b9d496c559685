import Testing
import ViewRaster

/// Each limit, just under and just over.
struct LimitTests {
  @Test(arguments: [
    ("sceneBytes", 113, "scene file"), ("views", 3, "views"), ("depth", 2, "depth"),
    ("outputSide", 30, "a side"),
    ("outputPixels", 600, "pixels in all"), ("imagePixels", 2400, "source image"),
  ])
  func callerSetsEachLimit(name: String, needed: Int, words: String) throws {
    let paths: [String: WritableKeyPath<Limits, Int>] = [
      "sceneBytes": \.sceneBytes, "views": \.views, "depth": \.depth, "outputSide": \.outputSide,
      "outputPixels": \.outputPixels, "imagePixels": \.imagePixels,
    ]
    let json =
      #"{"frame": [0, 0, 30, 20], "subviews": [{"frame": [0, 0, 9, 9], "image": "hills.png"}, {"frame": [0, 0, 1, 1]}]}  "#
    var limits = Limits()
    func render() throws -> Picture {
      var scene = try Scene(json: json, limits: limits)
      scene.source.directory = projectFolder + "/Scenes/assets"
      return try Renderer(limits: limits).render(scene)
    }
    let path = try #require(paths[name])
    limits[keyPath: path] = needed
    #expect(try render().width == 30)
    limits[keyPath: path] = needed - 1
    expectError(.limit, containing: words, (needed - 1).grouped, from: render)
  }

  @Test func offscreenMemory() throws {
    var limits = Limits()
    var scene = try Scene(views: #"{"frame": [0, 0, 96, 100], "alpha": 0.5, "borderWidth": 1}"#)
    scene.scale = 1
    // The group's rows have 16 pixels of padding.
    limits.offscreenBytes = 4 * (96 + 16) * 100
    #expect(try Renderer(limits: limits).render(scene).width == 100)
    limits.offscreenBytes -= 1
    expectError(.limit, containing: "offscreen memory") {
      try Renderer(limits: limits).render(scene)
    }
  }

  @Test func treesBuiltInCodeAreCheckedToo() throws {
    func nested(_ depth: Int) -> Scene {
      let box = Rect(x: 0, y: 0, width: 9, height: 9)
      return Scene(
        root: (1..<depth).reduce(View(frame: box, backgroundColor: .black)) { inner, _ in
          View(frame: box, subviews: [inner])
        })
    }
    #expect(try nested(200).exported().width == 9)
    expectError(.limit, containing: "200") { try nested(201).exported() }
  }

  @Test func defaultOutputLimits() throws {
    let strip = try Scene(
      json:
        #"{"frame": [0, 0, 32767, 1], "backgroundColor": "red", "drawing": [{"path": "M0 0H4e4V1z", "fill": "blue"}]}"#
    )
    #expect(try strip.exported().width == 32_767)
    #expect(try strip.exported("--width 16383 --format webp").width == 16_383)
    expectError(.limit, containing: "32,767") { try strip.exported("--width 32768") }
    expectError(.limit, containing: "16,383", "WebP") {
      try strip.exported("--width 16384 --format webp")
    }
    expectError(.limit, containing: "120,000,000") {
      try strip.exported("--width 12000 --height 10001")
    }
  }
}
