import Testing
import ViewRaster

struct LayoutTests {
  private func scene(_ constraints: String..., views: String = #"{"id": "a"}, {"id": "b"}"#) throws
    -> Scene
  {
    try Scene(views: views, root: #""constraints": \#(constraints)"#)
  }

  @Test func higherPriorityWinsOutright() throws {
    let scene = try scene(
      "a.left == 0", "a.top == 0", "a.height == 5", "a.width == 10 @750", "a.width == 90 @749",
      "a.width == 90 @749",
      "a.width >= 80 @749", views: #"{"id": "a"}"#)
    #expect(try scene.inspected().frame("a") == [0, 0, 10, 5])
  }

  @Test func conflictListsOnlyItsOwnConstraints() throws {
    let scene = try scene(
      "a.width == 10", "a.height == 7", "b.width  ==  a.width + 5", "b.top == a.top",
      "b.width >= 20")
    let error = try #require(#expect(throws: RenderError.self) { try scene.inspected() })
    #expect(
      error.description.split(separator: "\n").dropFirst().map(\.trimmed) == [
        "a.width == 10", "b.width  ==  a.width + 5", "b.width >= 20",
      ])
  }

  @Test func ambiguityNamesWhatIsMissing() throws {
    let warnings = try scene("a.left == 0", "a.top == 0", "a.width == 9", views: #"{"id": "a"}"#)
      .inspected().warnings
    #expect(
      warnings.count == 1
        && warnings[0].description.contains(
          #"(id "a"): the layout is ambiguous: nothing settles its height;"#)
    )
  }

  @Test func unknownNamesSuggestTheNearest() {
    expectError(.scene, containing: #"did you mean "title""#) {
      try scene("titel.top == 0", views: #"{"id": "title"}"#).inspected()
    }
    expectError(.scene, containing: #"did you mean "centerX""#, "root.constraints[0]") {
      try scene("a.centreX == 0")
    }
  }

  @Test func rightToLeftMirrorsLeading() throws {
    var scene = try scene(
      "a.leading == root.leading + 10", "a.width == 20", "a.top == 0", "a.height == 5",
      views: #"{"id": "a"}"#)
    scene.layoutDirection = .rightToLeft
    #expect(try scene.inspected().frame("a") == [70, 0, 20, 5])
  }

  @Test func guidesAddUp() throws {
    #expect(
      try Scene(named: "layout/safe-area-and-margins").inspected().frame("inner") == [
        8, 28, 84, 54,
      ])
  }

  @Test func baselinesLineUp() throws {
    let views = try Scene(named: "layout/baselines").inspected().views
    // San Francisco's ascent is 1,950 of 2,048 units.
    #expect(
      abs((views[3].view.frame.minY - views[2].view.frame.minY) - (36 - 13) * 1950 / 2048.0) <= 0.5)
  }

  @Test func scrolledViewKeepsItsOffset() throws {
    let views =
      #"{"id": "s", "frame": [10, 10, 50, 50], "contentOffset": [0, 20], "subviews": [{"id": "a"}]}"#
    let inspection = try scene(
      "a.top == s.top + 5", "a.left == s.left", "a.width == 9", "a.height == 9", views: views
    )
    .inspected()
    #expect(
      try inspection.frame("a") == [0, 5, 9, 9] && inspection.entry("a").frameInWindow.minY == -5)
  }

  @Test func pillFitsItsLabel() throws {
    let inspection = try Scene(named: "layout/label-sizes-its-pill").inspected()
    let label = inspection.views[1].view.frame
    #expect(
      inspection.canvas.numbers == [0, 0, label.width + 32, 20.5 + 16]
        && label.origin.numbers == [16, 8])
  }

  @Test func wrappedTextGetsItsHeightFromItsWidth() throws {
    let scene = try scene(
      "a.left == 0", "a.top == 0", "a.width == root.width",
      views: #"{"id": "a", "text": "wide wide wide wide", "numberOfLines": 0}"#)
    #expect(
      try ["300x100", "100x100", "50x100"].map { try scene.inspected("--size " + $0).frame("a")[3] }
        == [21, 41, 82])
  }

  @Test func resizingEqualsASceneWrittenForThatSize() throws {
    let tall = try Scene(named: "layout/story-template-9x16")
    let wide = try Scene(named: "layout/story-template-16x9")
    #expect(try tall.exported("--size 320x180").bytes == wide.exported().bytes)
  }

  @Test func autoresizingSharesTheChangeInProportion() throws {
    let scene = try Scene(
      views:
        #"{"id": "a", "frame": [10, 70, 30, 20], "autoresizingMask": ["flexibleLeftMargin", "flexibleWidth", "flexibleTopMargin"]}"#
    )
    #expect(try scene.inspected("--size 180x150").frame("a") == [30, 120, 90, 20])
  }

  /// Constraints are made to hold for hidden frames, so every system has a solution.
  @Test(arguments: 0..<60)
  func requiredConstraintsHoldWhateverTheTransform(seed: Int) throws {
    var random = Random(seed: seed)
    let count = random.whole(2...7)
    let hidden = (0..<count).map { _ in (0..<4).map { _ in Double(random.whole(1...90)) } }
    let attributes = [
      ["left", "right", "centerX"], ["top", "bottom", "centerY"], ["width", "height"],
    ]
    func value(_ name: String, _ f: [Double]) -> Double {
      let x = f[0]
      let y = f[1]
      let width = f[2]
      let height = f[3]
      return [
        "left": x, "right": x + width, "centerX": x + width / 2, "top": y, "bottom": y + height,
        "centerY": y + height / 2, "width": width,
      ][name] ?? height
    }
    var texts: [String] = []
    var checks: [([[Double]]) -> Bool] = []
    for _ in 0..<5 * count {
      let kind = random.pick(attributes)
      let a = random.whole(0...count - 1)
      let b = random.whole(0...count - 1)
      let first = random.pick(kind)
      let second = random.pick(kind)
      let factor = random.pick([1, 1, 0.5, 2])
      let sign = random.pick([0.0, 1, -1])
      let constant =
        value(first, hidden[a]) - factor * value(second, hidden[b]) - sign
        * Double(random.whole(0...9))
      let text =
        "v\(a).\(first) \(sign == 0 ? "==" : sign > 0 ? ">=" : "<=") \(factor) * v\(b).\(second) \(constant < 0 ? "-" : "+") \(abs(constant))"
      texts += [
        text,
        "v\(a).\(first) == v\(b).\(second) + \(random.whole(0...50)) @\(random.whole(1...999))",
      ]
      checks.append { frames in
        let excess = value(first, frames[a]) - factor * value(second, frames[b]) - constant
        return sign == 0 ? abs(excess) < 1e-4 : excess * sign > -1e-4
      }
    }
    // So fine a grid makes rounding play no part.
    var scene = Scene(
      root: View(subviews: (0..<count).map { View(id: "v\($0)") }),
      size: Size(width: 200, height: 200), scale: 1e6)
    scene.root.layout = Layout(constraints: try texts.map { try Constraint($0) })
    let solved = try scene.inspected().views.dropFirst().map(\.view)
    #expect(checks.allSatisfy { $0(solved.map(\.frame.numbers)) })

    for index in 0..<count {
      scene.root.subviews[index].transform = .rotate(random.number(0...6))
      scene.root.subviews[index].anchorPoint = random.point(0...1)
    }
    #expect(
      try zip(scene.inspected().views.dropFirst(), solved).allSatisfy {
        $0.view.bounds == $1.bounds && $0.view.center == $1.center
      })
  }
}

extension LayoutTests {
  @Test func guidesSpacingAndLooseMembersLieWhereTheSumsPutThem() throws {
    let inspection = try Scene(named: "layout/guides-and-spacing").inspected()
    #expect(try inspection.frame("row") == [60, 30, 144, 40])
    #expect(
      try ["first", "second", "third", "badge"].map { try inspection.frame($0)[0] } == [
        104, 44, 0, 136,
      ])
    #expect(inspection.warnings == [])
  }
}
