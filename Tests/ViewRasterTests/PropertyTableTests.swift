import FileAccess
import Foundation
import GoldenTesting
import Testing
import ViewRaster

struct PropertyTableTests {
  private static func scene(changing change: (inout View) -> Void) -> Scene {
    var view = View(
      id: "x", frame: Rect(x: 0, y: 0, width: 10, height: 10), backgroundColor: .black)
    change(&view)
    return Scene(
      root: View(subviews: [View(frame: .zero), view]), size: Size(width: 10, height: 10))
  }

  private static let outOfRange: [(place: String, change: @Sendable (inout View) -> Void)] = [
    ("borderWidth", { $0.borderWidth = -1 }),
    ("cornerRadius", { $0.cornerRadius = -1 }),
    ("backgroundColor", { $0.backgroundColor = Color(red: 255, green: 0, blue: 0) }),
    ("shadowRadius", { $0.shadow = Shadow(opacity: 1, radius: -2) }),
    ("image", { $0.image = Image("") }),
    ("font.size", { $0.text = Text("a", font: Font(size: 0)) }),
    ("font.weight", { $0.text = Text("a", font: Font(weight: 2000)) }),
    ("gradient", { $0.gradient = Gradient(colors: []) }),
    (
      "gradient.locations",
      { $0.gradient = Gradient(colors: [.black, .white], locations: [1, 0]) }
    ),
    ("drawing[0].lineWidth", { $0.drawing = [Shape(path: Path(), stroke: .black, lineWidth: -1)] }),
    (
      "stack.alignment",
      { $0.layout = Layout(stack: Stack(axis: .vertical, alignment: .lastBaseline)) }
    ),
  ]

  @Test(arguments: outOfRange.indices)
  func swiftAndJSONAreRefusedAtTheSamePlace(index: Int) {
    let scene = Self.scene(changing: Self.outOfRange[index].change)
    let place = "root.subviews[1].\(Self.outOfRange[index].place) (id \"x\"): "
    expectError(.scene, containing: place) { try scene.exported() }
    expectError(.scene, containing: place) { try Scene(json: JSONEncoder().encode(scene)) }
  }

  @Test func numbersThatJSONCannotSpellAreRefused() {
    expectError(.scene, containing: "subviews[1].center", "finite") {
      try Self.scene { $0.center.x = .nan }.exported()
    }
    expectError(.scene, containing: "subviews[1].alpha", "finite") {
      try Self.scene { $0.alpha = .infinity }.exported()
    }
    expectError(.scene, containing: "scale: expected a number above 0") {
      try Scene(root: View(), size: Size(width: 1, height: 1), scale: 0).exported()
    }
  }

  @Test func fractionFromSwiftIsClampedWithAWarning() throws {
    let scene = Self.scene { view in
      view.backgroundColor.alpha = 0.2
      view.alpha = 4
    }
    let picture = try Renderer().render(scene)
    #expect(picture.rgba[3] == 51)
    #expect(picture.warnings.map(\.place) == ["root.subviews[1].alpha (id \"x\")"])
  }

  @Test func sceneThatChangesAfterReadingIsCheckedAgain() throws {
    var scene = try Scene(views: #"{"frame": [0, 0, 9, 9]}"#)
    scene.root.subviews[0].borderWidth = -1
    expectError(.scene, containing: "root.subviews[0].borderWidth") { try scene.exported() }
  }

  @Test func stylesWithoutTheirContentAreDropped() throws {
    let view = try Scene(json: #"{"textColor": "red", "contentMode": "top"}"#).root
    #expect(view == View())
  }

  @Test func runTakesItsFontFromTheViewInEitherOrderOfKeys() throws {
    let runs = #""attributedText": [{"text": "a", "font": {"weight": "bold"}}, "b"]"#
    let font = #""font": {"size": 30}"#
    for keys in ["\(runs), \(font)", "\(font), \(runs)"] {
      let text = try Scene(json: "{\(keys)}").root.text
      #expect(text?.runs.map(\.font) == [Font(size: 30, weight: 700), nil])
    }
  }

  /// Each key counts only in its own kind of object, so a view's `text` does not stand in for a
  /// run's.
  @Test func storedExamplesUseEveryKey() throws {
    let files = try storedExamples().map { try Data(contentsOf: URL(filePath: $0)) }
    let scenes = try files.map { try JSONDecoder().decode(Keys.self, from: $0) }
    var views = scenes.flatMap { $0["root"] }
    var level = views
    while !level.isEmpty {
      level = level.flatMap { $0["subviews"] + $0["mask"] + $0["drawing"].flatMap { $0["view"] } }
      views += level
    }
    func unused<Owner>(_ table: Table<Owner>, in objects: [Keys]) -> [String] {
      table.rows.map(\.name).filter { name in !objects.contains { $0.members[name] != nil } }
    }
    #expect(unused(Scene.table, in: scenes) == [])
    #expect(unused(Scene.Sticker.table, in: scenes.flatMap { $0["sticker"] }) == [])
    #expect(unused(View.table, in: views) == [])
    #expect(unused(Gradient.table, in: views.flatMap { $0["gradient"] }) == [])
    #expect(unused(Shape.table, in: views.flatMap { $0["drawing"] }) == [])
    #expect(unused(Shape.layerTable, in: views.flatMap { $0["shape"] }) == [])
    let filters = views.flatMap { $0["filters"] + $0["backdropFilters"] }
    #expect(unused(View.Filter.table, in: filters) == [])
    #expect(unused(Text.Run.table, in: views.flatMap { $0["attributedText"] }) == [])
    #expect(unused(Text.Stroke.table, in: views.flatMap { $0["textStroke"] }) == [])
    #expect(unused(Text.Background.table, in: views.flatMap { $0["textBackground"] }) == [])
    #expect(unused(Text.Shadow.table, in: views.flatMap { $0["textShadows"] }) == [])
    let texts = views + views.flatMap { $0["attributedText"] }
    #expect(unused(Font.table, in: texts.flatMap { $0["font"] }) == [])
    let animations = views.flatMap { $0["animations"] }
    #expect(
      unused(View.Animation.table, in: animations + animations.flatMap { $0["animations"] }) == [])
    #expect(unused(Stack.table, in: views.flatMap { $0["stack"] }) == [])
  }
}

/// The paths of the scenes that, between them, use every key.
func storedExamples() throws -> [String] {
  try ["format-1", "format-2"].flatMap { folder in
    try Folder.files(in: "\(projectFolder)/Scenes/\(folder)", withExtensions: ["json"]).map(\.path)
  }
    + [
      "drawing/line-keys", "drawing/views-and-clips", "layout/guides-and-spacing",
      "examples/slideshow", "drawing/gradients-trims-and-masks", "examples/neon",
      "templates/profile",
    ].map {
      "\(projectFolder)/Scenes/\($0).json"
    }
}

/// The objects in a JSON value, without their scalars.
private struct Keys: Decodable {
  var members: [String: Keys] = [:]
  var items: [Keys]?

  init(from decoder: any Decoder) throws {
    members = (try? [String: Keys](from: decoder)) ?? [:]
    items = try? [Keys](from: decoder)
  }

  /// The object, or the list of objects, under a key.
  subscript(key: String) -> [Keys] { members[key].map { $0.items ?? [$0] } ?? [] }
}
