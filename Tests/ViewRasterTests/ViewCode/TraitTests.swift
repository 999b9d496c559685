import GoldenTesting
import Testing
import UIKit
import ViewRaster

/// Each test sets the host's traits and puts them back without leaving the main actor.
@MainActor struct TraitTests {
  private let largest = UITraitCollection(
    preferredContentSizeCategory: .accessibilityExtraExtraExtraLarge)

  @Test func fontsHaveApplesPublishedSizes() {
    #expect(UIFont.preferredFont(forTextStyle: .body, compatibleWith: largest).pointSize == 53)
    let (metrics, font) = (UIFontMetrics.default, UIFont.systemFont(ofSize: 17))
    // The lines of the body style go from 22 to 62 points.
    #expect(metrics.scaledValue(for: 22, compatibleWith: largest) == 62)
    #expect(metrics.scaledFont(for: font, compatibleWith: largest).pointSize == 48)
    #expect(
      metrics.scaledFont(for: font, maximumPointSize: 30, compatibleWith: largest).pointSize == 30)
  }

  @Test func onlyALabelThatAdjustsFollowsItsTraits() {
    let (host, child) = (UIViewController(), UIViewController())
    let labels = [true, false].map { adjusts in
      UILabel().with {
        ($0.font, $0.adjustsFontForContentSizeCategory) = (
          .preferredFont(forTextStyle: .footnote), adjusts
        )
      }
    }
    labels.forEach(child.view.addSubview)
    host.addChild(child)
    host.view.addSubview(child.view)
    host.setOverrideTraitCollection(largest, forChild: child)
    #expect(labels.map(\.font.pointSize) == [44, 13])
  }

  @Test func theHostsLocaleChoosesStringsAndTheDirection() throws {
    let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
    defer {
      (UIHost.locale, UIHost.preferredContentSizeCategory) = (nil, .large)
      try? FileManager.default.removeItem(at: folder)
    }
    for (language, text) in [("en", "Hello"), ("he", "שלום")] {
      let own = folder.appending(path: language + ".lproj")
      try FileManager.default.createDirectory(at: own, withIntermediateDirectories: true)
      try Data("\"hi\" = \"\(text)\";".utf8).write(to: own.appending(path: "Greetings.strings"))
    }
    try UIHost.addResources(inFolder: folder.path)
    #expect(NSLocalizedString("hi", tableName: "Greetings", comment: "") == "Hello")
    (UIHost.locale, UIHost.preferredContentSizeCategory) = ("he-IL", .small)
    #expect(NSLocalizedString("hi", tableName: "Greetings", comment: "") == "שלום")
    #expect(NSLocalizedString("bye", tableName: "Greetings", comment: "") == "bye")
    #expect(UIFont.preferredFont(forTextStyle: .body).pointSize == 15)
    let label = UILabel(frame: CGRect(0, 0, 200, 30)).with { $0.text = "a" }
    #expect(try Pixels(label).box { $0.w > 0 }[0] > 180)
  }

  @Test func aSymbolHasItsSizeAndTakesTheTint() throws {
    let image = try #require(UIImage(systemName: "circle.fill"))
    #expect(image.isSymbolImage && image.size == CGSize(width: 20, height: 19))
    #expect(image.withConfiguration(UIImage.SymbolConfiguration(pointSize: 34)).size.width == 40)
    let view = UIImageView(image: image).with { $0.tintColor = .red }
    #expect(try Pixels(view).box { $0 == [255, 0, 0, 255] }[2] > 14)
  }
}
