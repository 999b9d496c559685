import FileAccess
import Foundation
import Fuzzing
import GoldenTesting
import Pixels
import Testing
import ViewRaster

struct PropertyTests {
  @Test(arguments: 0..<50)
  func writtenSceneReadsBackEqual(seed: Int) throws {
    var random = Random(seed: seed)
    let scene = random.scene()
    #expect(try Scene(json: JSONEncoder().encode(scene)) == scene)
  }

  @Test func everyExampleReadsBackEqual() throws {
    for (_, path) in try Folder.scenes(in: projectFolder + "/Scenes") where path.hasSuffix(".json")
    {
      let scene = try Scene(contentsOfFile: path)
      #expect(try Scene(json: JSONEncoder().encode(scene)) == scene, "\(path)")
    }
  }

  @Test(arguments: 0..<50)
  func displayP3ThereAndBackIsTheIdentity(seed: Int) {
    var random = Random(seed: seed)
    let wide = (0..<3).map { _ in random.number(0...1) }
    let back = Color(displayP3Red: wide[0], green: wide[1], blue: wide[2]).components(
      in: .displayP3)
    #expect(isClose([back.x, back.y, back.z], wide))
    #expect(abs(Color.Space.light(of: wide[0] + 0.1) - pow((wide[0] + 0.155) / 1.055, 2.4)) < 1e-12)
  }

  @Test(arguments: 0..<50)
  func aTrimmedPathHasItsShareOfTheLength(seed: Int) {
    var random = Random(seed: seed)
    func point() -> Point { random.point(0...100) }
    let path = Path(segments: [
      .move(point()), .curve(point(), point(), point()), .line(point()), .close, .line(point()),
      .move(point()), .curve(point(), point(), point()),
    ])
    let start = random.number(0...0.5)
    let end = random.number(0.5...1)
    let share = MeasuredPath(path.trimmed(from: start, to: end)).length / MeasuredPath(path).length
    #expect(abs(share - (end - start)) < 0.001)
  }

  @Test(arguments: 0..<50)
  func conversionThereAndBackIsTheIdentity(seed: Int) throws {
    var random = Random(seed: seed)
    let inspection = try random.scene().inspected()
    let a = random.pick(inspection.views).path
    let b = random.pick(inspection.views).path
    let point = random.point(0...50)
    #expect(
      isClose(
        try inspection.convert(inspection.convert(point, from: a, to: b), from: b, to: a).numbers,
        point.numbers))
  }

  @Test(arguments: 0..<30)
  func scrollingEqualsMovingTheSubviewsBack(seed: Int) throws {
    var random = Random(seed: seed)
    var scrolled = random.scene()
    var moved = scrolled
    let distance = random.point(-20...20)
    scrolled.root.contentOffset = distance
    for index in moved.root.subviews.indices {
      moved.root.subviews[index].center = moved.root.subviews[index].center - distance
    }
    #expect(try Pixels(scrolled).rgba == Pixels(moved).rgba)
  }

  @Test(arguments: 0..<30)
  func twiceTheScaleReducesToTheSamePicture(seed: Int) throws {
    var random = Random(seed: seed)
    let scene = random.scene()
    #expect(try Pixels(scene, "--scale 2").difference(from: Pixels(scene), reduction: 2).mean < 1)
  }

  /// Culling, bands and bounded groups must not show: a window onto part of a scene is that part of
  /// the whole picture.
  @Test(
    arguments: 0..<30,
    [[], [View.Filter.blur(2), .sepia(1), .outline(width: 1), .vignette(1)]])
  func partOfASceneIsPartOfItsPicture(seed: Int, filters: [View.Filter]) throws {
    var random = Random(seed: seed)
    func withoutBackdrop(_ view: View) -> View {
      var view = view
      view.backdropBlur = 0
      // A plane's resolution follows the window, and an outline's hard edge would show that.
      if !filters.isEmpty {
        view.transform = Transform(view.transform.affine)
        view.sublayerTransform = nil
      }
      view.subviews = view.subviews.map(withoutBackdrop)
      return view
    }
    var scene = random.scene()
    scene.root = withoutBackdrop(scene.root)
    for index in scene.root.subviews.indices { scene.root.subviews[index].filters = filters }
    scene.scale = 4
    let whole = try Renderer().render(scene).bitmap
    scene.size = Size(width: 24, height: 24)
    scene.root.contentOffset = Point(x: 32, y: 32)
    let part = try Pixels(scene)
    let cut = Pixels(
      try whole.covering(PixelRect(minX: 128, minY: 128, maxX: 224, maxY: 224), budget: nil))
    #expect(part.difference(from: cut).mean < 0.2)
  }

  /// The examples use every key, so this reaches every number that a scene can hold.
  @Test(arguments: try storedExamples(), ["1e308", "-1e308", "1e-300", "3e9", "-40000", "0"])
  func extremeNumbersNeverTrap(path: String, extreme: String) throws {
    let json = try String(contentsOfFile: path, encoding: .utf8).replacing(
      /"data:[^"]*"/, with: #""../assets/hills.png""#)
    var drawn = 0
    for number in json.ranges(of: /\b[0-9]+(\.[0-9]+)?\b/.wordBoundaryKind(.simple)) {
      do {
        var scene = try Scene(json: json.replacingCharacters(in: number, with: extreme))
        scene.source.directory = path.directory
        let moment = scene.goldenTimes.isEmpty ? "" : " --time 0.7"
        drawn += try scene.exported("--longest-side 40" + moment).bytes.isEmpty ? 0 : 1
      } catch let error as RenderError {
        #expect(error.kind != .system, "\(error)")
      }
    }
    #expect(drawn > 10)
  }

  @Test(arguments: Parser.allCases)
  func keptFuzzingInputsHold(parser: Parser) throws {
    let folder = URL(filePath: "\(projectFolder)/Fuzzing/Inputs/\(parser.rawValue)")
    let files = try FileManager.default.contentsOfDirectory(
      at: folder, includingPropertiesForKeys: nil)
    #expect(!files.isEmpty)
    for file in files {
      #expect(
        parser.fault(in: Array(try Data(contentsOf: file))) == nil, "\(file.lastPathComponent)")
    }
  }
}
