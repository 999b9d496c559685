import FileAccess
import Glibc
import Options
import SceneFormat
import ViewRaster

/// The parsers that we wrote. What each accepts is also laid out and drawn, where a wrong number
/// would do its harm.
package enum Parser: String, CaseIterable, Sendable {
  case scene, color, path, constraint, options, changes, animations, xib, cube, heif, jpeg, svg,
    lottie

  /// Nil if the input is refused cleanly or obeys the parser's laws; otherwise the law that it
  /// breaks.
  package func fault(in bytes: [UInt8]) -> String? {
    let text = String(decoding: bytes, as: UTF8.self)
    var view = View(frame: Rect(x: 0, y: 0, width: 40, height: 30))
    var options = ExportOptions()
    switch self {
    case .scene:
      guard let scene = try? Scene(json: bytes, limits: Self.limits) else { return nil }
      options.longestSide = 48
      options.format = bytes.count.isMultiple(of: 2) ? .png : .apng
      options.fps = 4
      return Self.fault(inDrawing: scene, options: options)
    case .lottie where bytes.count.isMultiple(of: 2):
      view.image = Image("input")
      (options.format, options.fps, options.duration) = (.apng, 2, 1.4)
    case .xib, .lottie: return Self.fault(inImporting: bytes)
    case .jpeg: return Self.fault(inCutting: bytes)
    case .animations:
      guard
        let scene = try? Scene(
          json: "{\(Self.richView), \"animations\": \(text)}", limits: Self.limits)
      else { return nil }
      options.format = .apng
      options.fps = 5
      options.duration = 1.4
      return Self.fault(inDrawing: scene, options: options)
    case .changes:
      guard let scene = try? Scene(json: "{\(Self.richView)}") else {
        return "the template is refused"
      }
      options.changes = Self.changes(in: bytes, to: scene)
      options.longestSide = 48
      return Self.fault(inDrawing: scene, options: options)
    case .cube:
      view.backgroundColor = Color(hex: 0x4080C0)
      view.filters = [.lut("input")]
    case .heif, .svg:
      view.image = Image("input")
    case .color:
      guard let color = Color(text) else { return nil }
      return [color.red, color.green, color.blue, color.alpha].allSatisfy((0...1).contains)
        ? nil : "a component is outside 0…1"
    case .path:
      guard let path = try? Path(svg: text) else { return nil }
      guard (try? Path(svg: path.svg)) == path else { return "the path does not read back equal" }
      var shape = Shape(path: path, fill: .black, stroke: .white, lineWidth: 3)
      shape.dash = bytes.count.isMultiple(of: 2) ? [] : [4, 2]
      view.drawing = [shape]
    case .constraint:
      view.layout = Layout(
        constraints: text.split(separator: "\n").compactMap { try? Constraint(String($0)) })
      view.subviews = [
        View(id: "a", backgroundColor: .black, subviews: [View(id: "b")]), View(id: "c"),
      ]
    case .options:
      guard
        (try? ExportOptions.table.read(
          arguments: text.split(separator: " ").map(String.init), into: &options)) != nil
      else { return nil }
      view.subviews = [
        View(id: "a", frame: Rect(x: 3.5, y: 2, width: 20, height: 9), backgroundColor: .black)
      ]
    }
    return Self.fault(inDrawing: Scene(root: view), options: options, input: bytes)
  }

  /// The keys of a view with something of every kind to change or to animate.
  private static let richView = """
    "id": "a", "frame": [0, 0, 40, 30], "backgroundColor": "red", "filters": [{"blur": 1}], "shadowOpacity": 1,
    "gradient": {"colors": ["red", "blue"]}, "shape": {"path": "M0 0 L20 20", "strokeColor": "black"},
    "subviews": [{"id": "b", "frame": [2, 2, 30, 20], "text": "Hi"}]
    """

  /// A request's object of changes, or else lines as `--set` takes them.
  private static func changes(in bytes: [UInt8], to scene: Scene) -> [Scene.Change] {
    let object = try? bytes.withUnsafeBytes {
      try ChangeObjects.changes(
        in: $0, for: ChangeTargets(in: scene, limits: limits), limits: limits)
    }
    let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n")
    var options = ExportOptions()
    _ = try? ExportOptions.table.read(arguments: lines.map { "--set=" + $0 }, into: &options)
    return object ?? options.changes
  }

  private static func fault(inImporting bytes: [UInt8]) -> String? {
    var options = ExportOptions()
    options.longestSide = 48
    let file = SceneFile(FileBytes(bytes), name: nil, limits: limits)
    guard (try? file.isImportable()) == true, let scene = try? file.scene(for: options, sets: nil)
    else { return nil }
    do {
      _ = try Scene(json: scene.editableJSON)
    } catch {
      if error.kind == .syntax { return "the written scene is not JSON: \(error)" }
    }
    return fault(inDrawing: scene, options: options)
  }

  /// Two threads cut a JPEG into bands, and one leaves it to libjpeg.
  private static func fault(inCutting bytes: [UInt8]) -> String? {
    var view = View()
    view.image = Image("input")
    var options = ExportOptions()
    options.longestSide = 48
    var limits = limits
    limits.imagePixels = 2_000_000
    var renderer = Renderer(limits: limits, cacheBytes: 0)
    renderer.assets = ConfinedAssets(parts: ["input": bytes])
    let pictures = [1, 2].map { threads in
      renderer.threads = threads
      return try? renderer.export(Scene(root: view), options: options).bytes
    }
    return pictures[0] == pictures[1] ? nil : "the bands differ from the whole"
  }

  private static let limits: Limits = {
    var limits = Limits()
    limits.outputPixels = 100_000
    limits.imagePixels = 100_000
    limits.frames = 40
    limits.offscreenBytes = 100_000_000
    return limits
  }()

  private static func fault(inDrawing scene: Scene, options: ExportOptions, input: [UInt8] = [])
    -> String?
  {
    var renderer = Renderer(limits: limits, cacheBytes: 0)
    renderer.assets = ConfinedAssets(parts: ["input": input])
    renderer.threads = 1
    renderer.timeLimit = .seconds(2)
    do {
      _ = try renderer.export(scene, options: options)
      return nil
    } catch {
      return error.kind == .system ? "a library failed: \(error)" : nil
    }
  }
}

private let chosen: Parser? = getenv("FUZZ_PARSER").flatMap {
  Parser(rawValue: String(cString: $0))
}

/// libFuzzer's entry point.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ bytes: UnsafePointer<UInt8>?, count: Int) -> Int32 {
  guard let chosen else { fatalError("FUZZ_PARSER must be one of \(Parser.names)") }
  if let fault = chosen.fault(in: Array(UnsafeBufferPointer(start: bytes, count: count))) {
    fatalError(fault)
  }
  return 0
}
