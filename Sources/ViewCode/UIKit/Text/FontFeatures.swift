// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Hosting
import ViewTree

// Core Text's names, which UIKit passes on.
public let kCTFontVariationAttribute = "NSCTFontVariationAttribute"
public let kCTFontOpenTypeFeatureTag = "CTFeatureOpenTypeTag"
public let kCTFontOpenTypeFeatureValue = "CTFeatureOpenTypeValue"
public let kLigaturesType = 1
public let kCommonLigaturesOnSelector = 2
public let kCommonLigaturesOffSelector = 3
public let kNumberSpacingType = 6
public let kMonospacedNumbersSelector = 0
public let kProportionalNumbersSelector = 1
public let kFractionsType = 11
public let kDiagonalFractionsSelector = 2
public let kTypographicExtrasType = 14
public let kSlashedZeroOnSelector = 4
public let kNumberCaseType = 21
public let kLowerCaseNumbersSelector = 0
public let kUpperCaseNumbersSelector = 1
public let kStylisticAlternativesType = 35
public let kStylisticAltOneOnSelector = 2
public let kStylisticAltTwoOnSelector = 4
public let kLowerCaseType = 37
public let kLowerCaseSmallCapsSelector = 1
public let kUpperCaseType = 38
public let kUpperCaseSmallCapsSelector = 1

extension Font {
  /// Takes one item of a descriptor's `featureSettings`.
  mutating func take(_ setting: [UIFontDescriptor.FeatureKey: Any]) {
    if let tag = setting[.init(kCTFontOpenTypeFeatureTag)] as? String {
      features[tag] = setting[.init(kCTFontOpenTypeFeatureValue)] as? Int ?? 1
    } else if let type = setting[.type] as? Int, let selector = setting[.selector] as? Int,
      !setFeature(type: type, selector: selector)
    {
      Host.report(
        "the font feature of type \(type) and selector \(selector) is left out; give its OpenType tag"
      )
    }
  }
}
