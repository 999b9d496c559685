import Foundation
import GoldenTesting
import Testing
import ViewRaster

/// What an iOS engineer would type without the manual.
struct SwiftAPITests {
  private let window = Size(width: 100, height: 100)

  private func pixels(_ view: View, _ flags: String = "") throws -> Pixels {
    try Pixels(Scene(root: view, size: window), flags)
  }

  @Test func systemColorsFollowTheAppearance() throws {
    #expect(Color.label != .black && Color.label == Color("label"))
    #expect(Color.systemBlue == Color(light: Color(hex: 0x0088FF), dark: Color(hex: 0x0091FF)))
    let blue = View(backgroundColor: .systemBlue)
    #expect(try pixels(blue)[0, 0] == [0, 136, 255, 255])
    #expect(try pixels(blue, "--appearance light")[0, 0] == [0, 136, 255, 255])
    #expect(try pixels(blue, "--appearance dark")[0, 0] == [0, 145, 255, 255])
    let faint = View(backgroundColor: .label.withAlphaComponent(0.2))
    #expect(try pixels(faint, "--appearance dark")[0, 0] == [255, 255, 255, 51])
  }

  @Test func bothVersionsMeanTheSame() throws {
    let scenes = try ["", #""version": 1,"#, #""version": 2,"#].map {
      try Scene(json: #"{\#($0) "text": "Wave 👋", "textColor": "systemBlue"}"#)
    }
    #expect(Set(try scenes.map { try $0.exported().bytes }).count == 1)
  }

  @Test func weightsHaveNames() throws {
    #expect(Font.systemFont(ofSize: 20, weight: .semibold) == Font(size: 20, weight: 600))
    let read = try Scene(json: #"{"text": "a", "font": {"weight": "bold"}}"#)
    #expect(read.root.text?.font == Font(weight: .bold))
  }

  @Test func pathsAreBuiltFromValues() throws {
    func area(_ path: Path) throws -> Double {
      var view = View()
      view.shape = Shape(path: path, fill: .black)
      return try pixels(view).area
    }
    let box = Rect(x: 10, y: 20, width: 80, height: 40)
    #expect(try area(Path(rect: box)) == 3200)
    expect(try area(Path(ovalIn: box)) / (.pi * 800), isNear: 1, within: 0.01)
    expect(try area(Path(roundedRect: box, cornerRadius: 10)), isNear: 2800 + .pi * 100, within: 6)
    for (isClockwise, turns) in [(true, 0.25), (false, 0.75)] {
      var slice = Path()
      slice.move(to: box.center)
      slice.addArc(
        withCenter: box.center, radius: 30, startAngle: 0, endAngle: .pi / 2, clockwise: isClockwise
      )
      slice.close()
      expect(try area(slice) / (turns * .pi * 900), isNear: 1, within: 0.01)
    }
    // A parabola takes two thirds of its box.
    var arch = Path()
    arch.move(to: Point(x: 0, y: 90))
    arch.addQuadCurve(to: Point(x: 90, y: 90), controlPoint: Point(x: 45, y: -30))
    expect(try area(arch) / (90 * 60 * 2 / 3), isNear: 1, within: 0.01)
    arch.addLine(to: Point(x: .nan, y: 0))
    expectError(.scene, containing: "root.shape.path", "finite") { try area(arch) }
  }

  @Test func constraintsAreBuiltFromValues() throws {
    var root = View(id: "root", subviews: [View(id: "2 bar")])
    root.layout = Layout(constraints: [
      try Constraint(
        item: "2 bar", attribute: .left, toItem: "root", guide: .margins, constant: -3),
      try Constraint(item: "2 bar", attribute: .top, toItem: "root", attribute: .centerY),
      try Constraint(item: "2 bar", attribute: .width, toItem: "root", multiplier: 0.25),
      try Constraint(item: "2 bar", attribute: .height, constant: 90, priority: 500),
      try Constraint(item: "2 bar", attribute: .height, relatedBy: .lessThanOrEqual, constant: 30),
    ])
    #expect(try Scene(root: root, size: window).inspected().frame("2 bar") == [5, 50, 25, 30])
  }

  @Test func imagesComeFromMemoryAndFiltersAreCases() throws {
    var view = View()
    view.image = Image(
      data: try Scene(root: View(backgroundColor: .red), size: window).exported().bytes)
    view.filters = [.invert(1), .blur(0), .outline(width: 0)]
    #expect(try pixels(view)[50, 50] == [0, 255, 255, 255])
    let read = try Scene(json: JSONEncoder().encode(Scene(root: view))).root
    #expect(read == view)
    if case .invert(let amount) = read.filters[0] { #expect(amount == 1) } else { Issue.record() }
  }
}
