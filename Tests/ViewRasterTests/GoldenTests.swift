import FileAccess
import Foundation
import Testing
import XCTest

@testable import ViewRasterTesting

struct GoldenTests {
  @Test(
    arguments: try Folder.scenes(in: projectFolder + "/Scenes").filter {
      $0.path.hasSuffix(".json")
    }.map(\.stem)
  )
  func sceneMatchesItsGolden(_ name: String) throws {
    let scene = try Scene(named: name)
    assertGolden(scene, matches: "../../Golden/\(name).png")
    #expect(scene.source.warnings == [])
  }

  @Test func failureIsReportedAtTheCallersLine() throws {
    guard ProcessInfo.processInfo.environment["VIEWRASTER_RECORD"] == nil else {
      try Test.cancel("recording would overwrite the golden")
    }
    let scene = try Scene(named: "corners/continuous")
    let line = #line + 2
    withKnownIssue {
      assertGolden(scene, matches: "../../Golden/corners/circular.png")
    } matching: {
      $0.sourceLocation?.line == line && $0.sourceLocation?.fileID == #fileID
        && "\($0.comments)".contains("root.subviews[0]")
    }
  }

  @Test(arguments: ["all", "failed", "missing"])
  func formatOneIsNeverRecordedAgain(mode: String) throws {
    try withTemporaryFolder { folder in
      let files = FileManager.default
      try files.copyItem(atPath: projectFolder + "/Golden/format-1", toPath: folder + "/copy")
      let other = try Scene(named: "corners/circular")
      for name in ["layers", "new", "deeper/new"] {
        let golden = "\(folder)/copy/\(name).png"
        let message = failure(
          of: other, golden: golden, tolerance: 0, environment: ["VIEWRASTER_RECORD": mode])
        #expect(
          message?.contains("never recorded") == true && message?.contains("to accept") == false)
      }
      #expect(
        files.contentsEqual(atPath: projectFolder + "/Golden/format-1", andPath: folder + "/copy"))
    }
  }

  @Test func assertionTakesOptionsAndARenderer() throws {
    try withTemporaryFolder { folder in
      let scene = try Scene(json: #"{"image": "upload", "tintColor": "label"}"#)
      var renderer = Renderer()
      let star = try Data(contentsOf: URL(filePath: projectFolder + "/Scenes/assets/star.png"))
      renderer.assets = ConfinedAssets(parts: ["upload": Array(star)])
      let dark = try ExportOptions(flags: "--appearance dark")
      try renderer.export(scene, options: dark).write(toFile: folder + "/a.png")
      assertGolden(scene, matches: folder + "/a.png", options: dark, renderer: renderer)
      withKnownIssue { assertGolden(scene, matches: folder + "/a.png", renderer: renderer) }
    }
  }

  /// A golden without a stamp stands for one of the first release.
  @Test func failureNamesTheChangelogOnlyForAGoldenOfAnEarlierRelease() throws {
    try withTemporaryFolder { folder in
      let circular = try Scene(named: "corners/circular")
      let continuous = try Scene(named: "corners/continuous")
      try circular.exported().write(toFile: folder + "/old.png")
      let recording = ["VIEWRASTER_RECORD": "missing"]
      #expect(
        failure(of: circular, golden: folder + "/new.png", tolerance: 0, environment: recording)
          == nil)
      let messages = ["old", "new"].map {
        failure(of: continuous, golden: "\(folder)/\($0).png", tolerance: 0, environment: [:])
      }
      #expect(messages.map { $0?.contains("CHANGELOG.md") } == [true, false])
    }
  }

  @Test func recordModeComesFromTheEnvironment() throws {
    try withTemporaryFolder { folder in
      let circular = try Scene(named: "corners/circular")
      let continuous = try Scene(named: "corners/continuous")
      func check(_ scene: Scene, _ mode: String) -> String? {
        failure(
          of: scene, golden: folder + "/a.png", tolerance: 0,
          environment: ["VIEWRASTER_RECORD": mode, "VIEWRASTER_REPORT": folder])
      }
      #expect(check(circular, "")?.contains("VIEWRASTER_RECORD=missing") == true)
      #expect(check(circular, "missing") == nil)
      #expect(check(continuous, "missing")?.contains("pixels changed") == true)
      #expect(FileManager.default.fileExists(atPath: folder + "/a.difference.png"))
      #expect(check(continuous, "failed") == nil && check(continuous, "never") == nil)
      #expect(check(continuous, "faild")?.contains(#"did you mean "failed""#) == true)
    }
  }
}

final class GoldenUnderXCTest: XCTestCase {
  private var failureLines: [Int] = []
  private var isCollecting = false

  override func recordFailure(
    withDescription description: String, inFile path: String, atLine line: Int, expected: Bool
  ) {
    guard isCollecting else {
      return super.recordFailure(
        withDescription: description, inFile: path, atLine: line, expected: expected)
    }
    failureLines.append(line)
  }

  func testFailureIsReportedAtTheCallersLine() throws {
    try XCTSkipIf(
      ProcessInfo.processInfo.environment["VIEWRASTER_RECORD"] != nil,
      "recording would overwrite the golden")
    let golden = "../../Golden/corners/circular.png"
    isCollecting = true
    assertGolden(try Scene(named: "corners/circular"), matches: golden)
    assertGolden(try Scene(named: "corners/continuous"), matches: golden)
    isCollecting = false
    XCTAssertEqual(failureLines, [#line - 2])
  }
}
