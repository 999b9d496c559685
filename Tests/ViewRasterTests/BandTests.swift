import Budgeting
import Codecs
import FileAccess
import GoldenTesting
import Pixels
import Testing
import ViewRaster
import WorkerThreads

/// An encoder may have a picture painted band by band. With 64 threads, a PNG's is painted whole.
struct BandTests {
  private static let colorTypeOffset = 25

  private func bytes(of scene: Scene, _ flags: String, threads: Int) throws -> [UInt8] {
    try Renderer(threads: threads).export(scene, options: ExportOptions(flags: flags)).bytes
  }

  @Test(arguments: 0..<24)
  func fileHasThePixelsOfTheWholePicture(seed: Int) throws {
    var random = Random(seed: seed)
    var scene = random.scene()
    if seed.isMultiple(of: 2) { scene.root.backgroundColor = .white }
    // With 511 and 767 rows, a band is twice the least height.
    let flags = "--width 96 --height \(random.pick([511, 512, 700, 767])) --fit cover"
    let file = try bytes(of: scene, flags, threads: 1)
    #expect(try Pixels(file: FileBytes(file)).rgba == Pixels(scene, flags).rgba)
    #expect(try bytes(of: scene, flags, threads: 2) == file)
    #expect(try bytes(of: scene, flags, threads: 64) == file)
    #expect(try bytes(of: scene, flags + " --max-bytes \(file.count)", threads: 2) == file)
  }

  @Test(arguments: [nil, 0, 500, 1023])
  func oneClearRowAnywhereGivesThePNGAlpha(row: Int?) throws {
    let top = row ?? 1024
    let scene = try Scene(
      json: """
        {"size": [8, 1024], "root": {"subviews": [
          {"frame": [0, 0, 8, \(top)], "backgroundColor": "red"},
          {"frame": [0, \(top + 1), 8, 1024], "backgroundColor": "blue"}]}}
        """)
    let file = try bytes(of: scene, "", threads: 2)
    #expect(file[Self.colorTypeOffset] == (row == nil ? 2 : 6))
    let pixels = try Pixels(file: FileBytes(file))
    for y in 0..<1024 {
      #expect(
        pixels[3, y] == (y < top ? [255, 0, 0, 255] : y > top ? [0, 0, 255, 255] : [0, 0, 0, 0]))
    }
  }

  @Test func bandThatIsPaintedAgainIsChargedOnce() throws {
    let bounds = PixelRect(width: 8, height: 8)
    let picture = BandedPicture(bounds: bounds, colorSpace: .sRGB, bands: bounds.bands(ofHeight: 1))
    { bitmap, budget in
      try budget.spend(10, on: .painting)
      if bitmap.bounds.minY != 5 { Canvas(bitmap).fill(with: .white) }
    }
    func file(steps: Int) throws -> [UInt8] {
      let budget = Budget(memory: MemoryBudget(limit: .max), steps: steps)
      return try picture.fastPNG(workers: Workers(count: 1, budget: budget))
    }
    #expect(try Pixels(file: FileBytes(file(steps: 80))).area == 56)
    expectError(.limit, containing: "work limit") { try file(steps: 79) }
  }

  @Test(arguments: ["images/format-webp", "corners/circular", "gradients/radial"])
  func jpegIsThatOfTheWholePicture(_ name: String) throws {
    let scene = try Scene(named: name)
    let flags = "--format jpeg --width 200 --height 700 --fit cover"
    let whole = try bytes(of: scene, flags + " --max-bytes 9000000", threads: 2)
    #expect(try bytes(of: scene, flags, threads: 1) == whole)
    #expect(try bytes(of: scene, flags, threads: 2) == whole)
  }
}
