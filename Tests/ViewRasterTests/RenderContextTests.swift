import Foundation
import GoldenTesting
import Testing
import ViewRaster
import WorkerThreads

struct RenderContextTests {
  /// Gives the same photo under any name but "missing", and counts what it is asked for.
  private final class CountingAssets: AssetProvider {
    struct NotFound: Error {}

    let names = Locked<[String]>([])
    let version: String?

    init(version: String? = nil) { self.version = version }

    func asset(for request: AssetRequest) throws -> Asset {
      names.withLock { $0.append(request.name) }
      guard request.name != "missing" else { throw NotFound() }
      let file = URL(filePath: projectFolder + "/Scenes/assets/hills.png")
      return Asset(bytes: try Data(contentsOf: file), version: version)
    }
  }

  private func scene(showing name: String) throws -> Scene {
    try Scene(views: #"{"frame": [0, 0, 100, 100], "image": "\#(name)"}"#)
  }

  private func renderer(_ assets: some AssetProvider) -> Renderer {
    var renderer = Renderer()
    renderer.assets = assets
    return renderer
  }

  @Test(arguments: [
    "examples/story", "examples/editor", "format-2/layers", "format-1/layers",
    "format-1/text-and-layout",
  ])
  func everyFrameIsWhatAFreshRenderGives(name: String) throws {
    var random = Random(seed: name.count)
    var scene = try Scene(named: name)
    let context = RenderContext()
    for frame in 0..<12 {
      let index = random.whole(0...scene.root.subviews.count - 1)
      switch frame % 4 {
      case 0: scene.root.subviews[index].transform = .translate(random.number(-150...150), 3)
      case 1: scene.root.subviews[index].text = Text("Frame \(frame) \u{10FFFD}")
      case 2: scene.root.subviews[index].alpha = random.number(0...1)
      default: break
      }
      let options = ExportOptions(scale: frame < 8 ? 1 : 0.4)
      let kept = try context.render(scene, options: options)
      let fresh = try Renderer().render(scene, options: options)
      #expect(kept.rgba == fresh.rgba)
      #expect(kept.warnings == fresh.warnings)
    }
  }

  @Test func assetIsKeptWhileFramesUseIt() throws {
    let assets = CountingAssets()
    let context = RenderContext(renderer(assets))
    for name in ["a", "a", "a", "b", "a"] { _ = try context.render(scene(showing: name)) }
    #expect(assets.names.withLock { $0 } == ["a", "b", "a"])
  }

  @Test func budgetIsGivenBackBetweenFrames() throws {
    var limits = Limits()
    limits.offscreenBytes = 1_000_000
    var renderer = Renderer(limits: limits)
    renderer.assets = CountingAssets()
    let context = RenderContext(renderer)
    for frame in 0..<60 {
      #expect(try Pixels(context.render(scene(showing: "\(frame)"))).area == 10_000)
    }
  }

  @Test func providersImageIsDrawnAndItsErrorIsNamed() throws {
    let renderer = renderer(CountingAssets())
    #expect(
      try renderer.render(scene(showing: "any")).rgba == Pixels(scene(showing: "hills.png")).rgba)
    expectError(.asset, containing: "root.subviews[0].image", "\"missing\"", "NotFound") {
      try renderer.render(scene(showing: "missing"))
    }
  }

  @Test(arguments: [(nil, 0), ("v1", 1)] as [(String?, Int)])
  func onlyAVersionedAssetIsSharedBetweenRenders(version: String?, hits: Int) throws {
    let renderer = renderer(CountingAssets(version: version))
    for _ in 0..<2 { _ = try renderer.render(scene(showing: "a")) }
    #expect(renderer.cache.usage.hits == hits)
  }

  @Test func confinedSceneReadsNothingOutsideItsFolder() throws {
    try withTemporaryFolder { outer in
      let files = FileManager.default
      let photo = projectFolder + "/Scenes/assets/hills.png"
      try files.createDirectory(atPath: outer + "/in", withIntermediateDirectories: false)
      for copy in ["in/a.png", "inner.png"] {
        try files.copyItem(atPath: photo, toPath: "\(outer)/\(copy)")
      }
      try files.createSymbolicLink(
        atPath: outer + "/in/link.png", withDestinationPath: "../inner.png")
      let part = Array(try Data(contentsOf: URL(filePath: photo)))
      let renderer = renderer(try ConfinedAssets(folder: outer + "/in", parts: ["part": part]))
      for name in ["a.png", "part"] {
        #expect(try Pixels(renderer.render(scene(showing: name))).area == 10_000)
      }
      for name in ["../inner.png", "link.png", outer + "/in/a.png", "hills.png"] {
        expectError(.asset, containing: "assets folder") {
          try renderer.render(scene(showing: name))
        }
      }
    }
  }

  @Test func timeLimitEndsARender() throws {
    var renderer = Renderer()
    renderer.timeLimit = .zero
    expectError(.deadline) { try renderer.render(scene(showing: "hills.png")) }
    renderer.timeLimit = .seconds(Int.max)
    #expect(try renderer.render(scene(showing: "hills.png")).width == 100)
  }
}
