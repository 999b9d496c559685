import GoldenTesting
import Testing
import ViewRaster

/// Trimming, outlines and the search for a size may paint a frame again, but three times at most.
struct PaintingCountTests {
  private static func sticker(shadow: Double, seconds: Double = 0.4) throws -> Scene {
    try Scene(
      views: """
        {"frame": [20, 20, 60, 60], "image": "hills.png", "mask": {"image": "star.png"},
         "animations": [{"keyPath": "transform.rotation.z", "toValue": 2, "duration": \(seconds)}]},
        {"frame": [40, 40, 9, 9], "backgroundColor": "red", "shadowOpacity": \(shadow)}
        """)
  }

  @Test(
    arguments: ["png", "jpeg", "webp", "gif", "apng", "animated-webp"],
    [("", 0.0), ("--trim --width 90 --outline 3", 0), ("--trim --width 90 --outline 3", 1)])
  func noFrameIsPaintedMoreThanThreeTimes(format: String, style: (flags: String, shadow: Double))
    throws
  {
    let scene = try Self.sticker(shadow: style.shadow)
    let flags = "--format \(format) \(style.flags)"
    let whole = try scene.exported(flags)
    let fitted = try scene.exported("\(flags) --max-bytes \(whole.bytes.count * 2 / 3)")
    #expect((0.99...3.01).contains(fitted.mostPaintings))
    if style.flags.isEmpty { #expect(abs(whole.mostPaintings - 1) < 0.01) }
  }

  /// A movie this long has its size foreseen from a few frames.
  @Test(arguments: [70, 40])
  func aForecastFindsTheQualityThatJustFits(quality: Int) throws {
    let scene = try Self.sticker(shadow: 0, seconds: 2)
    let flags = "--format animated-webp --max-bytes"
    let wanted = try scene.exported("\(flags) 9000000 --quality \(quality)").bytes
    let fitted = try scene.exported("\(flags) \(wanted.count * 101 / 100)")
    #expect(fitted.bytes == wanted)
    #expect(fitted.mostPaintings < 3.01)
  }

  @Test func qualityComesBackOnceFramesHaveGone() throws {
    let scene = try Self.sticker(shadow: 0, seconds: 2)
    let flags = "--format animated-webp --max-bytes"
    let roughest = try scene.exported("\(flags) 9000000 --quality 20").bytes.count
    let fitted = try scene.exported("\(flags) \(roughest * 9 / 10)")
    let halved = try scene.exported("\(flags) 9000000 --quality 20 --fps 15").bytes.count
    #expect(fitted.frameCount == 30)
    #expect(fitted.bytes.count > halved * 5 / 4)
  }

  @Test func aFirstFrameThatIsTooLargeCostsNoFrames() throws {
    let scene = try Scene(
      json: """
        {"frame": [0, 0, 400, 400], "image": "Scenes/assets/hills.jpg", "subviews": [
          {"frame": [0, 0, 4, 4], "backgroundColor": "red",
           "animations": [{"keyPath": "opacity", "toValue": 0, "duration": 1}]}]}
        """)
    let flags = "--format animated-webp --max-bytes"
    let wanted = try scene.exported("\(flags) 9000000 --quality 50").bytes
    #expect(try scene.exported("\(flags) \(wanted.count * 101 / 100)").bytes == wanted)
  }

  @Test func framesThatDoNotFitArePaintedAgainAndGiveTheSameFile() throws {
    let scene = try Self.sticker(shadow: 0, seconds: 2)
    let size = try scene.exported("--format gif").bytes.count / 3
    let options = try ExportOptions(flags: "--format gif --max-bytes \(size)")
    var limits = Limits()
    limits.offscreenBytes = 2_000_000
    let cramped = try Renderer(limits: limits).export(scene, options: options)
    #expect(cramped.mostPaintings > 3)
    #expect(try cramped.bytes == Renderer().export(scene, options: options).bytes)
  }
}
