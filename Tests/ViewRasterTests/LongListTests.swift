import Foundation
import Testing
import ViewRaster

/// The views of a long file are read while it is still being parsed, which must change nothing.
struct LongListTests {
  private static let cell = ##"{"frame": [0, 0, 9, 9], "backgroundColor": "#007aff", "alpha": 1}"##

  /// 6,000 cells, of which one is replaced. The id comes after them.
  private func list(with view: String, at position: Int) -> String {
    var cells = [String](repeating: Self.cell, count: 6000)
    cells[position] = view
    return #"{"frame": [0, 0, 9, 9], "subviews": [\#(cells.joined(separator: ","))], "id": "list"}"#
  }

  @Test(arguments: 0..<3)
  func listsInListsReadBackEqual(seed: Int) throws {
    var random = Random(seed: seed)
    let sections = (0..<4).map { _ in
      View(subviews: (0..<random.whole(1...150)).map { _ in random.view(depth: 1) })
    }
    let scene = Scene(root: View(subviews: sections), size: Size(width: 90, height: 90))
    let file = try JSONEncoder().encode(scene)
    #expect(file.count > 200_000)
    #expect(try Scene(json: file) == scene)
  }

  @Test(arguments: [0, 700, 5999])
  func messagesKnowTheirPlace(position: Int) throws {
    let warned = try Scene(json: list(with: #"{"alpha": 50}"#, at: position))
    #expect(warned.source.warnings.map(\.place) == ["root.subviews[\(position)].alpha"])
    #expect(warned.root.subviews.count == 6000)
    expectError(.scene, containing: "root.subviews[\(position)].alpha", "expected a number") {
      try Scene(json: list(with: #"{"alpha": []}"#, at: position))
    }
  }

  @Test func laterSyntaxErrorWinsOverAWrongValue() {
    expectError(.syntax, containing: "line 1") {
      try Scene(json: String(list(with: #"{"alpha": []}"#, at: 0).dropLast()))
    }
  }

  @Test func limitsCountTheViewsThatWereReadAhead() throws {
    let file = list(with: #"{"subviews": [{"subviews": [{}]}]}"#, at: 3)
    var limits = Limits()
    limits.views = 6003
    limits.depth = 4
    #expect(try Scene(json: file, limits: limits).depthAsRead == 4)
    limits.depth = 3
    expectError(.limit, containing: "depth limit of 3") { try Scene(json: file, limits: limits) }
    limits.depth = 4
    limits.views = 6002
    expectError(.limit, containing: "limit of 6,002") { try Scene(json: file, limits: limits) }
  }

  @Test func depthCountsWhatLiesAroundTheList() throws {
    let inner = list(with: #"{"subviews": [{}]}"#, at: 3)
    let file = #"{"subviews": [{"subviews": [\#(inner)]}]}"#
    var limits = Limits()
    limits.depth = 5
    #expect(try Scene(json: file, limits: limits).depthAsRead == 5)
    limits.depth = 4
    expectError(.limit, containing: "depth limit of 4") { try Scene(json: file, limits: limits) }
  }
}
