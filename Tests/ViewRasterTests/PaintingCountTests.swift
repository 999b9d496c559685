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
