import Pixels
import RenderTree
import Testing
import Typesetting
import ViewRaster

struct ResolverTests {
  /// Every image has 20 × 10 pixels.
  private final class FakeContent: ContentSource {
    var opened: [String] = []

    func tree(ofImage source: String, at time: Double) -> ImageTree {
      ImageTree(View(), content: self, warnings: [])
    }

    func facts(ofImage source: String) -> ImageFacts {
      opened.append(source)
      return ImageFacts(size: Size(width: 20, height: 10))
    }

    func facts(of video: Image.Video) -> ImageFacts { facts(ofImage: video.file) }

    func lookUpTable(_ source: String) -> LookUpTable { LookUpTable(cube: nil) }

    func marks(of text: Text, in size: Size, visible: Rect) throws(RenderError) -> TextMarks {
      throw RenderError(.asset, "no fonts")
    }
  }

  private let content = FakeContent()

  private func tree(_ json: String, memory: SubtreeMemory? = nil) throws -> Node? {
    var resolver = Resolver(content: content, memory: memory)
    let window = Rect(x: -100, y: -100, width: 300, height: 300)
    let viewport = Viewport(visible: window, toPixels: Projection(.identity))
    return try resolver.node(for: Scene(json: json).root, through: viewport)
  }

  private func outline(_ node: Node?) -> String {
    guard let group = node?.group else {
      return node.map { String("\($0.content)".prefix { $0 != "(" }) } ?? "nil"
    }
    let effects = group.effects.map { "\(type(of: $0))" }.joined(separator: "+")
    return effects + "[" + group.children.map(outline).joined(separator: " ") + "]"
  }

  private let box = #""frame": [0, 0, 10, 10], "backgroundColor": "red""#

  @Test func partsOfAViewComeInTheRenderOrder() throws {
    let node = try tree(
      """
      {\(box), "borderWidth": 1, "subviews": [{\(box)}], "drawing": {"path": "M0 0h5v5z", "fill": "red"},
       "image": "a", "backdropBlur": 2, "alpha": 0.5, "mask": {\(box)}, "shadowOpacity": 1}
      """)
    #expect(
      outline(node) == "CastShadow+Backdrop+Mask+Opacity[backdrop fill image shapes box box]")
  }

  @Test func clipHoldsAllButTheBorderAndHidesTheShadow() throws {
    let keys = #""borderWidth": 1, "image": "a", "clipsToBounds": true, "shadowOpacity": 1"#
    #expect(outline(try tree("{\(box), \(keys)}")) == "[Clip[fill image] box]")
  }

  @Test(arguments: [
    (#""alpha": 0.5"#, true), (#""mask": {"frame": [0, 0, 9, 9], "backgroundColor": "red"}"#, true),
    (#""clipsToBounds": true"#, false), (#""shadowOpacity": 1"#, false),
    (#""backdropBlur": 1"#, false),
  ])
  func isolation(keys: String, isolates: Bool) throws {
    #expect(try tree("{\(box), \(keys), \"subviews\": [{\(box)}]}")?.group?.isIsolated == isolates)
  }

  @Test func subviewsGoByDepthAndThenByListOrder() throws {
    let subviews = [(1, 2), (2, 0), (3, 2), (4, -1)].map { x, depth in
      #"{"frame": [\#(x), 0, 5, 5], "backgroundColor": "red", "zPosition": \#(depth)}"#
    }
    let node = try tree(
      #"{"frame": [0, 0, 9, 9], "subviews": [\#(subviews.joined(separator: ","))]}"#)
    #expect(node?.group?.children.map(\.frame.minX) == [4, 2, 1, 3])
  }

  /// A shadow of radius 5 reaches 12 points past its caster.
  @Test func extentFollowsEachEffectInTurn() throws {
    let shadow = #""shadowOpacity": 1, "shadowRadius": 5, "shadowOffset": [30, 0]"#
    #expect(try tree("{\(box), \(shadow)}")?.frame.numbers == [0, -12, 52, 34])
    let mask = #""mask": {"frame": [5, 5, 100, 100], "backgroundColor": "red"}"#
    #expect(try tree("{\(box), \(shadow), \(mask)}")?.frame.numbers == [5, 5, 47, 17])
    #expect(
      try tree(#"{"frame": [0, 0, 4, 4], "image": "a", "contentMode": "center"}"#)?.frame.numbers
        == [-8, -3, 20, 10])
  }

  @Test func onlyImagesThatCanBeSeenAreOpened() throws {
    _ = try tree(
      """
      {"frame": [0, 0, 50, 50], "subviews": [
        {"frame": [0, 500, 9, 9], "image": "outside"},
        {"frame": [0, 0, 9, 9], "image": "hidden", "hidden": true},
        {"frame": [0, 0, 9, 9], "image": "clear", "alpha": 0},
        {"frame": [0, 0, 9, 9], "clipsToBounds": true, "subviews": [{"frame": [20, 0, 9, 9], "image": "cut"}]},
        {"frame": [0, 0, 9, 9], "mask": {"frame": [0, 0, 9, 9], "image": "mask of nothing"}},
        {"frame": [0, 0, 9, 9], "subviews": [{"frame": [20, 0, 9, 9], "image": "overflowing"}]}
      ]}
      """)
    #expect(content.opened == ["overflowing"])
  }

  @Test func onlyChangedSubtreesAreResolvedAgain() throws {
    let memory = SubtreeMemory()
    for second in ["b", "c"] {
      let subviews = ["a", second].map { #"{"frame": [0, 0, 9, 9], "image": "\#($0)"}"# }
      _ = try tree(
        #"{"frame": [0, 0, 9, 9], "subviews": [\#(subviews.joined(separator: ","))]}"#,
        memory: memory)
      memory.sweep()
    }
    #expect(content.opened == ["a", "b", "c"])
  }
}
