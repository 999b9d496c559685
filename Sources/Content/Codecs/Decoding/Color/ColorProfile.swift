import CImageLibraries
import ViewTree

/// An ICC profile, open in Little CMS.
final class ColorProfile {
  let handle: cmsHPROFILE

  init(_ space: Color.Space) {
    let wide = space == .sRGB ? nil : Self.make(ColorCoding(space).calibration)
    handle = wide ?? cmsCreate_sRGBProfile()
  }

  /// Gives nil if the bytes are no profile.
  init?(file: [UInt8]) {
    guard let opened = cmsOpenProfileFromMem(file, cmsUInt32Number(clamping: file.count)) else {
      return nil
    }
    handle = opened
  }

  /// Gives nil for sRGB, and for primaries that span no gamut.
  init?(_ calibration: Calibration) {
    guard !calibration.isSRGB, let made = Self.make(calibration) else { return nil }
    handle = made
  }

  private static func make(_ calibration: Calibration) -> cmsHPROFILE? {
    let xy = calibration.gamut ?? Calibration.sRGBGamut
    let corners = (0..<4).map { cmsCIExyY(x: xy[2 * $0], y: xy[2 * $0 + 1], Y: 1) }
    var white = corners[3]
    var gamut = cmsCIExyYTRIPLE(Red: corners[0], Green: corners[1], Blue: corners[2])
    let sRGB = cmsCreate_sRGBProfile()
    defer { cmsCloseProfile(sRGB) }
    let power = calibration.gamma.flatMap { cmsBuildGamma(nil, $0) }
    defer { cmsFreeToneCurve(power) }
    let curve = power ?? OpaquePointer(cmsReadTag(sRGB, cmsSigRedTRCTag))
    return cmsCreateRGBProfile(&white, &gamut, [curve, curve, curve])
  }

  deinit { cmsCloseProfile(handle) }

  /// The light of some colours in a space's primaries, not cut to its gamut. Each has four numbers.
  func light(of colors: [Float], in space: Color.Space) -> [Float]? {
    let target = ColorProfile(space)
    defer { withExtendedLifetime(target) {} }
    let linear = target.handle
    let straight = cmsBuildGamma(nil, 1)
    defer { cmsFreeToneCurve(straight) }
    for tag in [cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag] {
      cmsWriteTag(linear, tag, UnsafeRawPointer(straight))
    }
    let intent = cmsUInt32Number(INTENT_RELATIVE_COLORIMETRIC)
    let format = LCMSFormatFloatRGBA
    let transform = cmsCreateTransform(
      handle, format, linear, format, intent, cmsUInt32Number(cmsFLAGS_NOOPTIMIZE))
    guard let transform else { return nil }
    defer { cmsDeleteTransform(transform) }
    var results = [Float](repeating: 0, count: colors.count)
    cmsDoTransform(transform, colors, &results, cmsUInt32Number(colors.count / 4))
    return results
  }

  /// A file that is the same bytes on every run.
  static func file(for space: Color.Space) -> [UInt8] { space == .sRGB ? sRGBFile : displayP3File }

  private static let sRGBFile = ColorProfile(.sRGB).saved()
  private static let displayP3File = ColorProfile(.displayP3).saved(as: "Display P3")

  private func saved(as name: String? = nil) -> [UInt8] {
    if let name {
      let description = cmsMLUalloc(nil, 1)
      defer { cmsMLUfree(description) }
      cmsMLUsetASCII(description, "en", "US", name)
      cmsWriteTag(handle, cmsSigProfileDescriptionTag, UnsafeRawPointer(description))
    }
    var count: cmsUInt32Number = 0
    cmsSaveProfileToMem(handle, nil, &count)
    var bytes = [UInt8](repeating: 0, count: Int(count))
    cmsSaveProfileToMem(handle, &bytes, &count)
    // The header's creation time becomes the start of the year 2000.
    bytes.replaceSubrange(24..<36, with: [7, 208, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0])
    return bytes
  }
}
