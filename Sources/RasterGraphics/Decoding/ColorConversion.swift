import CImageLibraries
import CPixels

/// Converts an image's own colours to sRGB with Little CMS. Threads may share one.
final class ColorConversion: @unchecked Sendable {
  private let transform: cmsHTRANSFORM?
  private let header: ImageHeader

  /// Nil where the pixels are sRGB already. A damaged profile is ignored, as on a phone.
  init?(_ header: ImageHeader) {
    self.header = header
    transform = Self.transform(for: header)
    if header.model != .cmyk, transform == nil || changesNothing { return nil }
  }

  deinit { if let transform { cmsDeleteTransform(transform) } }

  /// Takes and gives premultiplied pixels.
  func apply(to area: PixelArea) {
    guard let transform else { return pixels_from_cmyk(area) }
    if header.hasAlpha { pixels_unpremultiply(area) }
    for y in 0..<area.height {
      let row = area.pixels + y * area.stride
      cmsDoTransform(transform, row, row, cmsUInt32Number(area.width))
      if header.model == .cmyk { for x in 0..<area.width { row[x] |= 0xFF00_0000 } }
    }
    if header.hasAlpha { pixels_premultiply(area) }
  }

  /// An ICC profile for sRGB that is the same bytes on every run.
  static let sRGBProfile: [UInt8] = {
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

  /// Most embedded profiles are some maker's sRGB. Converting from those would cost time and add rounding.
  private var changesNothing: Bool {
    let levels: [UInt32] = [0, 12, 60, 128, 200, 255]
    var probes: [UInt32] = levels.map { $0 * 0x010101 }
    if header.model == .rgb {
      for red in levels { for green in levels { for blue in levels { probes.append(red << 16 | green << 8 | blue) } } }
    }
    var results = probes
    cmsDoTransform(transform, probes, &results, cmsUInt32Number(probes.count))
    func level(_ pixel: UInt32, _ shift: UInt32) -> Int { Int(pixel >> shift & 255) }
    return zip(probes, results).allSatisfy { before, after in
      [0, 8, 16].allSatisfy { (shift: UInt32) in abs(level(before, shift) - level(after, shift)) <= 1 }
    }
  }

  private static func transform(for header: ImageHeader) -> cmsHTRANSFORM? {
    if header.profile.isEmpty, primaries[header.primaries] == nil { return nil }
    let sRGB = cmsCreate_sRGBProfile()
    defer { cmsCloseProfile(sRGB) }
    let embedded =
      header.profile.isEmpty
      ? nil : cmsOpenProfileFromMem(header.profile, cmsUInt32Number(clamping: header.profile.count))
    guard let source = embedded ?? profile(primaries: header.primaries, curveOf: sRGB) else { return nil }
    defer { cmsCloseProfile(source) }
    let isGrey = header.model == .grey && cmsGetColorSpace(source) == cmsSigGrayData
    let format = header.model == .cmyk ? LCMSFormatInvertedCMYK : isGrey ? LCMSFormatPaddedGrey : LCMSFormatBGRA
    return cmsCreateTransform(
      source, format, sRGB, LCMSFormatBGRA, cmsUInt32Number(INTENT_PERCEPTUAL), cmsUInt32Number(cmsFLAGS_NOCACHE))
  }

  /// BT.2020 and Display P3, by their numbers in H.273.
  private static let primaries: [Int: [(x: Double, y: Double)]] = [
    9: [(0.708, 0.292), (0.170, 0.797), (0.131, 0.046)], 12: [(0.680, 0.320), (0.265, 0.690), (0.150, 0.060)],
  ]

  private static func profile(primaries code: Int, curveOf sRGB: cmsHPROFILE?) -> cmsHPROFILE? {
    guard let corners = primaries[code]?.map({ cmsCIExyY(x: $0.x, y: $0.y, Y: 1) }) else { return nil }
    var (white, gamut) = (
      cmsCIExyY(x: 0.3127, y: 0.3290, Y: 1), cmsCIExyYTRIPLE(Red: corners[0], Green: corners[1], Blue: corners[2])
    )
    let curve = OpaquePointer(cmsReadTag(sRGB, cmsSigRedTRCTag))
    return cmsCreateRGBProfile(&white, &gamut, [curve, curve, curve])
  }
}
