import Foundation
import GoldenTesting
import Testing
import ViewRaster

/// The public files, with the results that their SOURCES.md gives.
@Suite(.needsShared) struct PhotoTests {
  private static func path(_ name: String) -> String { "\(Shared.folder)/images/\(name)" }

  private func scene(_ source: String) -> Scene {
    var view = View()
    view.image = Image(source.hasPrefix("data:") ? source : Self.path(source))
    return Scene(root: view)
  }

  private func difference(_ name: String, _ reference: String) throws -> (
    mean: Double, max: Double, percentOver16: Double
  ) {
    try Pixels(scene(name)).difference(from: Pixels(contentsOfFile: Self.path(reference)))
  }

  /// Pixels are held premultiplied, so a translucent one may be off by half a level. The expected
  /// pictures leave `gAMA` and `cHRM` unapplied, so those chunks are taken out.
  @Test(arguments: Shared.names(in: "images/pngsuite", ending: ".png"))
  func pngSuite(_ name: String) throws {
    var file = try Data(contentsOf: URL(filePath: Self.path("pngsuite/" + name)))
    for (type, length) in [("gAMA", 4), ("cHRM", 32)] {
      guard let start = file.firstRange(of: Data(type.utf8))?.lowerBound else { continue }
      file.removeSubrange(start - 4..<start + length + 8)
    }
    let uri = "data:image/png;base64," + file.base64EncodedString()
    #expect(
      try difference(uri, "pngsuite/expected/" + name).max < (name.hasSuffix("16.png") ? 2 : 1))
  }

  @Test(
    arguments: [
      ("jpg-cmyk-1", 1), ("jpg-cmyk-2", 1), ("jpg-gray", 0), ("grayscale_16x24_sampling2x2", 1),
      ("jpg-progressive", 0),
      ("jpg-size-33x33", 0), ("restarts", 2), ("pil_sample_cmyk", 1),
    ] as [(String, Double)])
  func jpeg(name: String, levels: Double) throws {
    #expect(try difference("jpeg/\(name).jpg", "jpeg/\(name).png").max <= levels)
  }

  @Test(arguments: Shared.names(in: "images/webp", ending: ".lossless.webp"))
  func losslessWebP(_ name: String) throws {
    #expect(
      try difference("webp/" + name, "webp/" + name.replacing(".lossless.webp", with: ".png")).max
        < 1)
  }

  @Test func lossyWebP() throws {
    #expect(
      try difference("webp/blue-purple-pink.lossy.webp", "webp/blue-purple-pink.png").max <= 45)
    #expect(
      try difference("webp/yellow_rose.lossy-with-alpha.webp", "webp/yellow_rose.png").mean <= 1.76)
  }

  @Test(arguments: 2...8)
  func orientation(_ number: Int) throws {
    let upright = scene("exif-orientation/Landscape_1.jpg")
    let turned = scene("exif-orientation/Landscape_\(number).jpg")
    #expect(try turned.inspected().canvas.numbers == [0, 0, 1800, 1200])
    // The figure is for three channels.
    #expect(
      try Pixels(turned, "--scale 0.125").difference(from: Pixels(upright, "--scale 0.125")).mean
        * 4 / 3 <= 3.7)
  }

  @Test(
    arguments: [
      ("p3.png", [255, 0, 0]), ("P3-sRGB-red.jpg", [255, 0, 0]), ("P3-sRGB-red.png", [255, 0, 0]),
      ("rgb-to-gbr-test.jpg", [255, 198, 0]), ("rgb-to-gbr-test.png", [255, 198, 0]),
    ] as [(String, [Double])])
  func profileIsApplied(name: String, color: [Double]) throws {
    #expect(isClose(try Pixels(scene("wide-gamut/" + name))[0, 0], color + [255], within: 2))
  }

  /// With the profile ignored, bars cross the green column in steps of over 50 levels of red.
  @Test(arguments: ["jpg", "png"])
  func watermarkVanishes(_ format: String) throws {
    let pixels = try Pixels(scene("wide-gamut/P3-sRGB-color-bars." + format))
    #expect((440..<790).allSatisfy { abs(pixels[660, $0 + 4][0] - pixels[660, $0][0]) < 20 })
  }

  @Test func gif() throws {
    let still = try Pixels(scene("gif/alpha_gif_a.gif"))
    #expect(still.size == [256, 256] && still[0, 0] == [0, 0, 255, 255] && still.area < 256 * 256)
    #expect(try Pixels(scene("gif/interlaced.gif")).area == 32 * 32)
    #expect(try Pixels(scene("gif/mixed-disposal.gif"))[0, 0] == clear)
  }

  @Test(
    arguments: Shared.names(in: "images/stickers", ending: "").map { "stickers/" + $0 } + [
      "gif/mixed-disposal.gif", "gif/interlaced.gif",
    ])
  func onlyAnAnimatedFileWarns(_ name: String) throws {
    let picture = try Renderer.trusting.render(scene(name))
    #expect(
      picture.warnings.count { $0.message.contains("animated") }
        == (name.contains("07_OK") || name.contains("mixed") ? 1 : 0))
    if name.hasPrefix("stickers") {
      #expect((20_000..<250_000).contains(Pixels(picture).area) && picture.width == 512)
    }
  }

  @Test(arguments: ["heic/arrow.heic", "heic/iphone_13_pro_max.HEIC"])
  func heicIsTurnedOnceWhateverItsName(_ name: String) throws {
    try withTemporaryFolder { folder in
      try FileManager.default.copyItem(atPath: Self.path(name), toPath: folder + "/photo.jpg")
      #expect(
        try Pixels(Scene(json: #"{"image": "\#(folder)/photo.jpg"}"#), "--scale 0.0625").size == [
          189, 252,
        ])
    }
  }

  @Test(arguments: [
    "photo/jolla.jpg", "jpeg/jpg-progressive.jpg", "webp/tux.png", "webp/tux.lossless.webp",
    "gif/alpha_gif_a.gif",
    "heic/arrow.heic",
  ])
  func cutOffFileIsAnErrorThatNamesIt(_ name: String) throws {
    let bytes = try Data(contentsOf: URL(filePath: Self.path(name)))
    try withTemporaryFolder { folder in
      try bytes.prefix(bytes.count / 2).write(to: URL(filePath: folder + "/upload"))
      // Only the top is shown, and that half of the file is there.
      var scene = try Scene(views: #"{"frame": [0, 0, 100, 1000], "image": "upload"}"#)
      scene.source.directory = folder
      expectError(.asset, containing: "\"upload\"", "root.subviews[0].image", "cut off") {
        try scene.exported()
      }
    }
  }

  @Test func croppedDecodeMatchesTheWholeOne() throws {
    let whole = try Pixels(scene("photo/jolla.jpg"), "--scale 0.25")
    let part = try Pixels(
      views: #"{"frame": [-400, -300, 816, 612], "image": "\#(Self.path("photo/jolla.jpg"))"}"#)
    #expect(whole.size == [816, 612])
    #expect(
      (0..<100).allSatisfy { y in
        (0..<100).allSatisfy { isClose(part[$0, y], whole[400 + $0, 300 + y], within: 1) }
      })
  }
}
