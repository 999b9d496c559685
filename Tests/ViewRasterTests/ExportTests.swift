import FileAccess
import Foundation
import GoldenTesting
import Testing
import ViewRaster

struct ExportTests {
  private let disc =
    #"{"id": "disc", "frame": [30, 30, 40, 40], "cornerRadius": 20, "backgroundColor": "red"}"#

  @Test(arguments: [
    ("--scale 2", [200, 100]), ("--width 50", [50, 25]), ("--height 100", [200, 100]),
    ("--longest-side 30", [30, 15]),
    ("--width 40 --height 40", [40, 40]), ("--margin 3 --outline 2", [110, 60]),
    ("--width 110 --margin 5", [110, 60]),
    ("--preset story --scale 1", [100, 50]), ("--preset whatsapp --longest-side 148", [148, 98]),
    ("--preset telegram --width 20", [20, 10]),
  ])
  func outputSize(flags: String, size: [Int]) throws {
    #expect(
      try Pixels(Scene(json: #"{"frame": [7, 7, 100, 50], "backgroundColor": "red"}"#), flags).size
        == size)
  }

  @Test(arguments: ["contain", "cover"])
  func editorSceneExportsWhereArithmeticPutsIt(fit: String) throws {
    let sticker =
      #"{"bounds": [0, 0, 40, 20], "center": [120, 260], "transform": [1.22, -0.44, 0.44, 1.22, 0, 0], "backgroundColor": "white"}"#
    let scene = try Scene(
      json:
        #"{"size": [393, 852], "root": {"backgroundColor": "black", "subviews": [\#(sticker)]}}"#)
    let pixels = try Pixels(scene, "--width 1080 --height 1920 --fit " + fit)
    let scale = fit == "cover" ? 1080.0 / 393 : 1920.0 / 852
    #expect(
      isClose(
        pixels.centroid { Double($0.x) }, [540 + (120 - 196.5) * scale, 960 + (260 - 426) * scale],
        within: 0.02))
    #expect([pixels[96, 0], pixels[98, 0]] == [fit == "cover" ? black : clear, black])
  }

  @Test func opaqueSceneStaysOpaqueWhenItsHeightIsRoundedUp() throws {
    #expect(try Pixels(named: "examples/editor", "--width 100").area == 100 * 217)
  }

  @Test func outlineGrowsADisc() throws {
    let pixels = try Pixels(views: disc, "--outline 10:blue")
    #expect(
      (0..<120 * 120).allSatisfy {
        abs(Double(pixels[$0].w) / 255 - min(1, max(0, 30.5 - radius(of: $0)))) < 0.15
      })
    #expect(pixels[60, 60] == [255, 0, 0, 255] && pixels[35, 60] == [0, 0, 255, 255])
  }

  /// Under an antialiased edge a shadow adds alpha, so the outline may move outwards, by less than
  /// a pixel.
  @Test(arguments: [1, 4])
  func softShadowLeavesTheOutlineRound(blur: Int) throws {
    let pixels = try Pixels(
      views: disc.dropLast()
        + #", "shadowOpacity": 0.4, "shadowRadius": \#(blur), "shadowOffset": [1, 1]}"#,
      "--outline 10")
    #expect(
      (0..<120 * 120).allSatisfy {
        radius(of: $0) < 29.4 ? pixels[$0].w == 255 : radius(of: $0) < 31.2 || pixels[$0].w < 4
      })
  }

  private func radius(of index: Int) -> Double {
    hypot(Double(index % 120) - 59.5, Double(index / 120) - 59.5)
  }

  @Test func viewIsAloneUprightAndWhole() throws {
    let scene = try Scene(
      views: """
        {"id": "a", "bounds": [0, 0, 40, 20], "center": [95, 95], "transform": [{"scale": 2}, {"rotate": "90deg"}], "backgroundColor": "red",
         "shadowOpacity": 1, "shadowRadius": 0, "shadowOffset": [0, 5], "subviews": [{"frame": [-7, 0, 7, 7], "backgroundColor": "blue"}]}
        """, root: #""backgroundColor": "white""#)
    let upright = try Pixels(scene, "--view a")
    #expect(
      upright.size == [47, 25]
        && [upright[0, 0], upright[46, 0], upright[46, 24], upright[0, 24]] == [
          [0, 0, 255, 255], [255, 0, 0, 255], black, clear,
        ])
    #expect(try Pixels(scene, "--view a --as-placed").size == [50, 94])
  }

  @Test func trimmedContentIsDrawnAgainAtItsFinalSize() throws {
    let pixels = try Pixels(views: disc, "--trim --width 420 --height 420 --margin 10")
    #expect(pixels.box() == [10, 10, 410, 410])
    // An enlarged edge would be ten pixels wide.
    #expect(Double(pixels.all.count { $0.w > 0 && $0.w < 255 }) < 1.5 * Double.pi * 400)
    #expect(
      try Pixels(views: disc, "--trim --margin 2 --background blue")[1, 1] == [0, 0, 255, 255])
  }

  @Test(
    arguments: [
      ("whatsapp", 512, 16, 100_000), ("telegram", 512, 0, 512_000), ("signal", 512, 16, 300_000),
      ("imessage-small", 300, 0, 500_000),
      ("imessage", 408, 0, 500_000), ("imessage-large", 618, 0, 500_000),
      ("discord", 320, 0, 512_000),
    ], [#""image": "hills.jpg", "mask": {"image": "star.png"}"#, #""text": "Wow 🎉""#])
  func stickerPreset(preset: (name: String, side: Int, margin: Int, bytes: Int), content: String)
    throws
  {
    let export = try Scene(views: #"{"frame": [10, 10, 80, 80], \#(content)}"#).exported(
      "--preset " + preset.name)
    let pixels = try Pixels(file: FileBytes(export.bytes))
    #expect(
      export.bytes.count <= preset.bytes
        && export.bytes.starts(with: preset.side == 512 ? Array("RIFF".utf8) : [0x89]))
    #expect(
      pixels.width == preset.side
        && (preset.name == "telegram" ? pixels.height < 512 : pixels.height == preset.side))
    let box = pixels.box()
    let margins = [box[0], Double(preset.side) - box[2]]
    #expect(
      margins.allSatisfy { (Double(preset.margin)...Double(preset.margin) + 2).contains($0) },
      "\(margins)")
  }

  @Test func storyPresetIsAJPEGOnWhite() throws {
    let export = try Scene(views: disc).exported("--preset story")
    let pixels = try Pixels(file: FileBytes(export.bytes))
    #expect(
      export.bytes.starts(with: [0xFF, 0xD8]) && pixels.size == [1080, 1920]
        && pixels[0, 0] == white)
  }

  @Test(arguments: ImageFormat.allCases)
  func outputIsTaggedAndLeaksNoMetadata(format: ImageFormat) throws {
    #expect(
      try Data(contentsOf: URL(filePath: projectFolder + "/Scenes/assets/turned.jpg")).contains(
        Data("Exif".utf8)))
    let bytes = try Scene(named: "images/exif-orientation").exported("--format " + format.rawValue)
      .bytes
    // A GIF has no tag, and those of videos are read back by ffprobe in the tests of movies.
    let tags: [ImageFormat: String] = [
      .png: "sRGB", .apng: "sRGB", .jpeg: "acsp", .webp: "acsp", .animatedWebP: "acsp",
    ]
    if let tag = tags[format] { #expect(bytes.contains(Array(tag.utf8))) }
    #expect(!["Exif", "eXIf", "EXIF"].contains { bytes.contains(Array($0.utf8)) })
  }

  @Test(arguments: 0..<10, ["--format png", "--format webp --quality 100"])
  func losslessFormatsReadBackEqual(seed: Int, flags: String) throws {
    var random = Random(seed: seed)
    let scene = random.scene()
    #expect(
      try Pixels(file: FileBytes(scene.exported(flags).bytes)).all.elementsEqual(Pixels(scene).all))
  }

  @Test(arguments: ["jpeg", "webp"])
  func maxBytesFindsTheBestQualityThatFits(format: String) throws {
    let scene = try Scene(named: "examples/hello")
    let target = try scene.exported("--format \(format) --quality 61").bytes
    let found = try scene.exported("--format \(format) --max-bytes \(target.count)").bytes
    #expect(found.count <= target.count && Double(found.count) > 0.98 * Double(target.count))
    expectError(.limit, containing: "nothing fits in 200 bytes", "the smallest") {
      try scene.exported("--format \(format) --max-bytes 200")
    }
  }

  @Test func pngCompressesHarderBeforeItLosesLevels() throws {
    let scene = try Scene(named: "examples/hello")
    let tight = try scene.exported("--max-bytes \(scene.exported().bytes.count - 1)")
    #expect(
      try tight.warnings.isEmpty && Pixels(file: FileBytes(tight.bytes)).rgba == Pixels(scene).rgba)
    let reduced = try scene.exported("--max-bytes \(tight.bytes.count * 2 / 3)")
    #expect(
      reduced.bytes.count <= tight.bytes.count * 2 / 3
        && reduced.warnings.first?.message.contains("levels per channel") == true)
  }

  @Test func mistakesAreExplained() throws {
    let scene = try Scene(views: disc)
    expectError(.scene, containing: #"did you mean "disc""#) { try scene.exported("--view disk") }
    expectError(.option, containing: #"did you mean "whatsapp""#) {
      try scene.exported("--preset watsapp")
    }
    expectError(.option, containing: "png, jpeg, webp") { try scene.exported("--format tiff") }
    expectError(.option, containing: "no room") { try scene.exported("--width 20 --margin 10") }
    expectError(.scene, containing: "empty") { try Scene(views: "").exported("--trim") }
    #expect(
      try scene.exported("--preset whatsapp --format png").warnings.first?.message.contains(
        "refuses png") == true)
  }

  @Test func debugOverlayMarksBoundsAndAnchor() throws {
    let pixels = try Pixels(
      views:
        #"{"bounds": [0, 0, 40, 20], "center": [30.5, 30.5], "anchorPoint": [0, 0], "transform": [{"rotate": "45deg"}]}"#,
      "--debug")
    #expect(pixels[30, 30] == systemPink && pixels[40, 40][2] == 255)
    let frame = pixels.box { $0.w > 100 && $0.x == 255 && $0.z == 0 }
    let half = 0.5.squareRoot()
    #expect(
      isClose(frame, [30.5 - 20 * half, 30.5, 30.5 + 40 * half, 30.5 + 60 * half], within: 1.5))
  }
}
