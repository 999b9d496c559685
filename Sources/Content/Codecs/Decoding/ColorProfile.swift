import CImageLibraries

/// An ICC profile, open in Little CMS.
final class ColorProfile {
  let handle: cmsHPROFILE

  /// sRGB.
  init() { handle = cmsCreate_sRGBProfile() }

  /// The profile that a file embeds or names. Nil if there is none that can be read.
  init?(of header: ImageHeader) {
    let embedded =
      header.profile.isEmpty
      ? nil : cmsOpenProfileFromMem(header.profile, cmsUInt32Number(clamping: header.profile.count))
    guard let opened = embedded ?? Self.named(primaries: header.primaries) else { return nil }
    handle = opened
  }

  deinit { cmsCloseProfile(handle) }

  /// A file for sRGB that is the same bytes on every run.
  static let sRGBFile: [UInt8] = {
    let profile = cmsCreate_sRGBProfile()
    defer { cmsCloseProfile(profile) }
    var count: cmsUInt32Number = 0
    cmsSaveProfileToMem(profile, nil, &count)
    var bytes = [UInt8](repeating: 0, count: Int(count))
    cmsSaveProfileToMem(profile, &bytes, &count)
    // The header's creation time becomes the start of the year 2000.
    bytes.replaceSubrange(24..<36, with: [7, 208, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0])
    return bytes
  }()

  /// BT.2020 and Display P3, by their numbers in H.273.
  private static let primaries: [Int: [(x: Double, y: Double)]] = [
    9: [(0.708, 0.292), (0.170, 0.797), (0.131, 0.046)],
    12: [(0.680, 0.320), (0.265, 0.690), (0.150, 0.060)],
  ]

  /// With sRGB's curve.
  private static func named(primaries code: Int) -> cmsHPROFILE? {
    guard let corners = primaries[code]?.map({ cmsCIExyY(x: $0.x, y: $0.y, Y: 1) }) else {
      return nil
    }
    var white = cmsCIExyY(x: 0.3127, y: 0.3290, Y: 1)
    var gamut = cmsCIExyYTRIPLE(Red: corners[0], Green: corners[1], Blue: corners[2])
    let sRGB = cmsCreate_sRGBProfile()
    defer { cmsCloseProfile(sRGB) }
    let curve = OpaquePointer(cmsReadTag(sRGB, cmsSigRedTRCTag))
    return cmsCreateRGBProfile(&white, &gamut, [curve, curve, curve])
  }
}
