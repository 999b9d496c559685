import GoldenTesting
import Testing
import ViewRaster

struct StickerTests {
  /// The shadow is a square of 20, moved by 15 and with a sharp edge.
  @Test func trimmedSceneWithoutASizeKeepsAllThatItPaints() throws {
    let keys =
      #""backgroundColor": "red", "shadowOpacity": 1, "shadowRadius": 0, "shadowOffset": [-15, 15]"#
    let scene = try Scene(json: #"{"frame": [0.5, 0, 20, 20], \#(keys)}"#)
    #expect(try Pixels(scene, "--trim").size == [35, 35])
    #expect(try Pixels(scene, "--trim").area == 775)
    #expect(try Pixels(scene).size == [20, 20])
    for flags in ["--preset discord", "--preset discord --trim=false"] {
      #expect(try abs(Pixels(scene, flags).area / (320 * 320) - 775.0 / 1225) < 0.01)
    }
  }

  @Test func windowStillCutsASticker() throws {
    #expect(
      try Pixels(views: #"{"frame": [90, 0, 50, 20], "backgroundColor": "red"}"#, "--trim").size
        == [10, 20])
  }

  @Test(arguments: ["round", "miter", "bevel"], [(1.0, 30.0), (4, 30), (8, 30), (14, 30)])
  func strokeWiderThanItsCircleIsADisc(join: String, size: (radius: Double, width: Double)) throws {
    let arc = "a\(size.radius) \(size.radius) 0 0 0"
    let path = "M\(50 - size.radius) 50\(arc) \(2 * size.radius) 0\(arc) \(-2 * size.radius) 0z"
    let shape =
      #"{"path": "\#(path)", "stroke": "black", "lineWidth": \#(size.width), "lineJoin": "\#(join)"}"#
    let pixels = try Pixels(
      views: #"{"frame": [0, 0, 100, 100], "drawing": \#(shape)}"#, "--scale 4")
    let outer = 4 * (size.radius + size.width / 2)
    #expect(abs(pixels.area / (.pi * outer * outer) - 1) < 0.01)
    #expect(pixels[200, 200] == black)
  }

  @Test func strokedDotHasNoCrescent() throws {
    let scene = try Scene(
      json: #"{"text": ".", "font": {"size": 60}, "textStroke": {"width": 30}}"#)
    let pixels = try Pixels(scene, "--trim --scale 3")
    #expect(abs(pixels.area / (.pi / 4 * Double(pixels.width * pixels.height)) - 1) < 0.03)
  }

  @Test(arguments: [0.3, 1])
  func shadowLiesUnderTheOutline(opacity: Double) throws {
    let shadow = #""shadowOpacity": \#(opacity), "shadowRadius": 0, "shadowOffset": [20, 0]"#
    let pixels = try Pixels(
      views: #"{"frame": [20, 20, 40, 40], "backgroundColor": "red", \#(shadow)}"#, "--outline 6")
    // The outline adds 6 pixels all round, so the view ends at 66.
    #expect((66..<72).allSatisfy { pixels[$0, 46] == white })
    #expect(isClose(pixels[73, 46], [0, 0, 0, 255 * opacity], within: 1))
    #expect(pixels[90, 46] == clear)
  }

  @Test func shadowOnTheStickerItselfStays() throws {
    let shadow = #""shadowOpacity": 1, "shadowRadius": 0, "shadowOffset": [20, 0]"#
    let inner = #"{"frame": [0, 0, 10, 10], "backgroundColor": "red", \#(shadow)}"#
    let card = #"{"frame": [20, 20, 60, 60], "backgroundColor": "white", "subviews": [\#(inner)]}"#
    #expect(try Pixels(views: card, "--outline 6")[51, 31] == black)
  }

  @Test(
    arguments: [
      #""backgroundColor": "black""#, #""backgroundColor": "black", "borderWidth": 1"#,
      #""backgroundColor": "black", "alpha": 0.5"#,
      #""image": "hills.jpg", "contentMode": "scaleAspectFill", "clipsToBounds": true"#,
      #""gradient": {"colors": ["red", "blue"]}"#,
      #""backgroundColor": "black", "transform": [{"rotate": "180deg"}]"#,
    ], ["--width 273", "--scale 0.77", "--width 301 --height 250 --fit cover"])
  func viewsThatMeetShowNoSeam(keys: String, flags: String) throws {
    let tiles = [(0, 0, 37, 41), (37, 0, 63, 41), (0, 41, 70, 59), (70, 41, 30, 59)].map {
      #"{"frame": [\#($0), \#($1), \#($2), \#($3)], \#(keys)}"#
    }
    #expect(Set(try Pixels(views: tiles.joined(separator: ","), flags).all.map(\.w)).count == 1)
  }

  @Test func edgeThatMeetsNothingStaysExact() throws {
    let pixels = try Pixels(
      views: #"{"frame": [10, 10, 31, 31], "backgroundColor": "black"}"#, "--scale 1.3")
    #expect(abs(pixels.area - 40.3 * 40.3) < 0.5)
  }

  @Test(arguments: [
    (#""image": "hills.png", "imageScale": 4"#, [15.0, 10]),
    (#""intrinsicContentSize": [30, 10], "anchorPoint": [0, 1]"#, [30, 10]),
    (#""id": "a", "constraints": ["a.width == 31", "a.height == 0.5 * a.width - 0.5"]"#, [31, 15]),
    (
      #""stack": {"spacing": 3}, "subviews": [{"intrinsicContentSize": [5, 7]}, {"intrinsicContentSize": [9, 7]}]"#,
      [17, 7]
    ),
  ])
  func viewWithOnlyACenterTakesItsFittingSize(keys: String, size: [Double]) throws {
    let inspection = try Scene(views: #"{"center": [40.25, 50], \#(keys)}"#).inspected("--strict")
    #expect(inspection.views[1].view.bounds.size.numbers == size)
    #expect(inspection.views[1].view.center.numbers == [40.25, 50])
  }

  @Test func labelWithOnlyACenterIsAsLargeAsOneThatFitsItself() throws {
    let label = try Scene(views: #"{"center": [50, 40], "text": "hello"}"#).inspected().views[1]
      .view
    #expect(try label.bounds.size == Scene(json: #"{"text": "hello"}"#).inspected().canvas.size)
  }

  @Test(arguments: [
    #""frame": [9, 9, 0, 0], "text": "a""#, #""frame": [9, 9, 20, 0], "image": "hills.png""#,
    #""center": [9, 9], "backgroundColor": "red""#,
    #""center": [9, 9], "drawing": {"path": "M0 0h9v9z", "fill": "red"}"#,
  ])
  func contentWithoutASizeWarns(keys: String) throws {
    expectError(.scene, containing: "root.subviews[0]", "no size") {
      try Scene(views: "{\(keys)}").exported("--strict")
    }
  }

  @Test(arguments: [
    ("whatsapp --width 300", "512×512"), ("telegram --width 400", "longer side of 512"),
    ("signal --height 300", "square"), ("signal --width 600 --height 600", "up to 512"),
    ("imessage --scale 1", "from 300 to 618"), ("discord --width 321", "320×320"),
    ("discord --format webp", "png"),
  ])
  func presetWarnsOfWhatItsPlatformRefuses(flags: String, words: String) throws {
    let scene = try Scene(views: #"{"frame": [0, 0, 50, 50], "backgroundColor": "red"}"#)
    expectError(.scene, containing: "refuses", words) {
      try scene.exported("--strict --preset \(flags)")
    }
    #expect(try scene.exported("--preset signal --width 300 --height 300").warnings == [])
  }

  @Test func presetWarnsOfAFileThatIsTooLarge() throws {
    var random = Random(seed: 1)
    let noise = try pngURI(width: 512, height: 512) { _, _ in
      UInt32(truncatingIfNeeded: random.next()) | 0xFF00_0000
    }
    let export = try Scene(json: #"{"image": "\#(noise)"}"#).exported(
      "--preset whatsapp --max-bytes 9000000")
    #expect(export.warnings.contains { $0.message.contains("at most 100,000") })
  }
}

extension StickerTests {
  /// The right half of a moving, opaque box is erased, or is not.
  @Test(arguments: [("destinationOut", 50), ("normal", 100)])
  func aMovieIsTrimmedToWhatAnEraserLeaves(mode: String, width: Int) throws {
    let scene = try Scene(
      json: """
        {"frame": [0, 0, 40, 20], "image": "Scenes/assets/hills.jpg", "subviews": [
          {"frame": [20, 0, 20, 20], "backgroundColor": "black", "blendMode": "\(mode)"},
          {"frame": [0, 0, 4, 4], "backgroundColor": "red",
           "animations": [{"keyPath": "opacity", "toValue": 0, "duration": 0.1}]}]}
        """)
    #expect(try scene.exported("--format apng --trim --height 50").width == width)
  }
}
