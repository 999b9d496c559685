import Testing
import UIKit
import ViewCapture
import ViewTree

@MainActor @Suite struct TextSettingsTests {
  private func text(with attributes: [NSAttributedString.Key: Any]) throws -> Text? {
    let label = UILabel(frame: CGRect(x: 0, y: 0, width: 100, height: 40))
    label.attributedText = NSAttributedString(string: "10", attributes: attributes)
    return try Capture(of: label).scene.root.text
  }

  @Test func descriptorsReachTheFontsKeys() throws {
    let settings: [[UIFontDescriptor.FeatureKey: Int]] = [
      [.type: kLigaturesType, .selector: kCommonLigaturesOffSelector],
      [.type: kStylisticAlternativesType, .selector: kStylisticAltTwoOnSelector],
    ]
    let descriptor = UIFont.monospacedDigitSystemFont(ofSize: 20, weight: .regular).fontDescriptor
      .addingAttributes([
        .featureSettings: settings, .init(rawValue: kCTFontVariationAttribute): [0x7767_6874: 650],
      ])
    let font = try text(with: [.font: UIFont(descriptor: descriptor, size: 0)])?.font
    #expect(font?.features == ["tnum": 1, "liga": 0, "ss02": 1])
    #expect(font?.variations == ["wght": 650])
  }

  @Test func aStringsShadowIsTheTexts() throws {
    let shadow = NSShadow()
    (shadow.shadowOffset, shadow.shadowBlurRadius) = (CGSize(width: 1, height: 2), 6)
    let cast = try text(with: [.shadow: shadow])?.shadows.first
    #expect(cast?.offset == Point(x: 1, y: 2))
    #expect(cast?.radius == 3)
  }
}
