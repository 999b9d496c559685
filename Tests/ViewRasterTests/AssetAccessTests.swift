import Foundation
import Testing
import ViewRaster

struct AssetAccessTests {
  @Test func sceneWithoutAFileReadsOnlyItsFolder() throws {
    try withTemporaryFolder { folder in
      try FileManager.default.copyItem(
        atPath: projectFolder + "/Scenes/assets/hills.png", toPath: folder + "/a.png")
      var scene = try Scene(json: #"{"image": "\#(folder)/a.png"}"#)
      expectError(.asset, containing: "outside the folders") { try Renderer().render(scene) }
      #expect(try Renderer.trusting.render(scene).width == 60)
      scene.source.directory = folder
      #expect(try Renderer().render(scene).width == 60)
    }
  }

  @Test(arguments: [
    ("https://me:key@a.example/b.png?sig=1#c", "https://a.example/b.png…"),
    ("https://me:k/ey@a.example/b", "https://a.example/b"),
    ("https://a.example:8/b@2x.png", "https://a.example:8/b@2x.png"),
  ])
  func messageShowsAURLWithoutItsSecrets(url: String, shown: String) {
    #expect(url.quoted == "\"\(shown)\"")
  }
}
