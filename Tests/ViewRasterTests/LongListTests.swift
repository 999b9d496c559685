import Foundation
import Testing
import ViewRaster

@testable import SceneFormat

/// The views of a long file are read while it is still being parsed, which must change nothing.
struct LongListTests {
  private static let cell = ##"{"frame": [0, 0, 9, 9], "backgroundColor": "#007aff", "alpha": 1}"##

  /// 6,000 cells, of which one is replaced. The id comes after them.
  private func list(with view: String, at position: Int) -> String {
    var cells = [String](repeating: Self.cell, count: 6000)
    cells[position] = view
    return #"{"frame": [0, 0, 9, 9], "subviews": [\#(cells.joined(separator: ","))], "id": "list"}"#
  }

  /// The parser tells of a list every 4,096 values, which is 512 cells.
  @Test func allButTheLastViewsAreReadAhead() throws {
    let file = Array(list(with: Self.cell, at: 0).utf8)
    let ahead = ReadAhead(limits: Limits(), sets: nil)
    let scenes = try [ahead, nil].map { ahead in
      try file.withUnsafeBytes {
        try SceneReader.read($0, name: nil, limits: Limits(), sets: nil, ahead: ahead)
      }
    }
    #expect(ahead.usedCount > 6000 - 512)
    #expect(scenes[0] == scenes[1])
  }

  /// Reads as `Scene(json:)` does a long file on several cores, and fails if nothing was read ahead.
  private func readAhead(_ file: some Collection<UInt8>, limits: Limits = Limits()) throws -> Scene
  {
    let ahead = ReadAhead(limits: limits, sets: nil)
    let scene = try Array(file).withUnsafeBytes {
      try SceneReader.read($0, name: nil, limits: limits, sets: nil, ahead: ahead)
    }
    #expect(ahead.usedCount > 0)
    return scene
  }

  @Test(arguments: 0..<3)
  func listsInListsReadBackEqual(seed: Int) throws {
    var random = Random(seed: seed)
    let sections = (0..<4).map { _ in
      View(subviews: (0..<random.whole(100...150)).map { _ in random.view(depth: 1) })
    }
    let scene = Scene(root: View(subviews: sections), size: Size(width: 90, height: 90))
    let file = try JSONEncoder().encode(scene)
    #expect(file.count > 200_000)
    #expect(try readAhead(file) == scene)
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
    #expect(try readAhead(file.utf8, limits: limits).asRead?.depth == 4)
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
    #expect(try readAhead(file.utf8, limits: limits).asRead?.depth == 5)
    limits.depth = 4
    expectError(.limit, containing: "depth limit of 4") { try Scene(json: file, limits: limits) }
  }
}
