import Foundation
import GoldenTesting
import Testing
import ViewRaster
import WorkerThreads

/// `make race-check` runs these under ThreadSanitizer.
struct ConcurrencyTests {
  @Test func rendersAtOnceGiveTheBytesOfOneThread() throws {
    let names = [
      "examples/story", "examples/editor", "format-2/layers", "format-1/layers",
      "format-1/text-and-layout",
      "text/emoji",
      "text/arabic-with-latin", "masks/image",
    ]
    let scenes = try names.map { try Scene(named: $0) }
    let expected = try scenes.map { try Renderer(cacheBytes: 0, threads: 1).export($0).bytes }
    let renderer = Renderer(cacheBytes: 3_000_000, threads: 3)
    let matches = Locked(0)
    onThreads(6) { offset in
      for index in scenes.indices.map({ ($0 + offset) % scenes.count })
      where (try? renderer.export(scenes[index]).bytes) == expected[index] {
        matches.withLock { $0 += 1 }
      }
    }
    let count = matches.withLock { $0 }
    #expect(count == 6 * scenes.count)
    #expect(renderer.cache.usage.hits > 0 && renderer.cache.usage.bytes <= 3_000_000)
  }

  /// Private queues each get a thread, however few cores there are.
  private func onThreads(_ count: Int, _ body: @escaping @Sendable (Int) -> Void) {
    let group = DispatchGroup()
    for index in 0..<count { DispatchQueue(label: "render").async(group: group) { body(index) } }
    group.wait()
  }

  /// The compressor's state lies at another address each time, in memory that held something else.
  @Test(arguments: ["text/aligned-justified", "format-1/layers"])
  func bytesDoNotDependOnTheHeap(name: String) throws {
    let scene = try Scene(named: name)
    let first = try scene.exported().bytes
    var ballast: [[UInt8]] = []
    for round in 0..<150 {
      ballast.append([UInt8](repeating: 0, count: 70_000))
      var litter = (10...19).map { [UInt8](repeating: UInt8(round + 1), count: 1 << $0) }
      withExtendedLifetime(litter) {}
      litter = []
      let isSame = try scene.exported().bytes == first
      try #require(isSame, "in round \(round)")
    }
    withExtendedLifetime(ballast) {}
  }

  @Test func cacheDecodesOnceAndNoticesAChangedFile() throws {
    try withTemporaryFolder { folder in
      let scene = try Scene(
        views:
          #"{"frame": [0, 0, 50, 50], "image": "\#(folder)/a.png"}, {"frame": [50, 0, 9, 9], "image": "\#(folder)/a.png"}"#
      )
      let renderer = Renderer.trusting
      for color in [Color.black, .white] {
        try Scene(root: View(frame: Rect(x: 0, y: 0, width: 2, height: 2), backgroundColor: color))
          .exported().write(
            toFile: folder + "/a.png")
        for _ in 0..<2 {
          #expect(try Pixels(renderer.render(scene))[5, 5] == (color == .black ? black : white))
        }
      }
      let usage = renderer.cache.usage
      #expect(usage.misses == 2 && usage.hits == 2)
    }
  }
}
