import Foundation
import GoldenTesting
import Testing
import ViewRaster

/// Results that were recorded from Apple's software.
@Suite(.needsShared) struct UIKitTests {
  struct Tolerance: Decodable { let mean, percentOver16: Double }

  @Test(arguments: Shared.names(in: "uikit/pixels", ending: ".png"))
  func picture(_ file: String) throws {
    let name = String(file.dropLast(4))
    let tolerance = try #require(
      Shared.decode([String: Tolerance].self, from: "uikit/pixels/tolerances.json")[name])
    let ours = try Pixels(Scene(contentsOfFile: "\(Shared.folder)/uikit/pixels/\(name).json"))
    let difference = try ours.difference(
      from: Pixels(contentsOfFile: "\(Shared.folder)/uikit/pixels/\(file)"))
    #expect(difference.mean <= tolerance.mean)
    #expect(difference.percentOver16 <= tolerance.percentOver16)
  }

  struct LayoutCase: Decodable {
    struct Hit: Decodable {
      let point: [Double]
      let id: String?
    }

    let expect: [String: [String: [Double]]]
    let tolerance: Double
    let hits: [Hit]?
    let resizeTo: [Double]?
  }

  static func scene(ofLayout file: String) throws -> Scene {
    let whole = try JSONSerialization.jsonObject(
      with: Data(contentsOf: URL(filePath: "\(Shared.folder)/uikit/layout/\(file)")))
    return try Scene(
      json: JSONSerialization.data(withJSONObject: #require((whole as? NSDictionary)?["scene"])))
  }

  @Test(arguments: Shared.names(in: "uikit/layout", ending: ".json"))
  func layout(_ file: String) throws {
    let known = try Shared.decode(LayoutCase.self, from: "uikit/layout/" + file)
    let scene = try Self.scene(ofLayout: file)
    let inspection = try scene.inspected(known.resizeTo.map { "--size \($0[0])x\($0[1])" } ?? "")
    for (id, values) in known.expect {
      #expect(
        isClose(try inspection.frame(id), try #require(values["frame"]), within: known.tolerance),
        "\(id)")
    }
    for hit in known.hits ?? [] {
      #expect(
        inspection.hitTest(Point(x: hit.point[0], y: hit.point[1]))?.view.id == hit.id,
        "\(hit.point)")
    }
    if file.hasPrefix("xib-") { #expect(inspection.warnings == []) }
  }
}
