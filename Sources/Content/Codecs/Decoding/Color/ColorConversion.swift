import CImageLibraries
import CPixels
import Pixels
import ViewTree

/// Converts an image's own colours to the picture's with Little CMS. Threads may share one.
final class ColorConversion: PixelConversion, @unchecked Sendable {
  private let header: ImageHeader
  private var transform: cmsHTRANSFORM?
  /// The fast path, where it gives the transform's results.
  private var tables: ColorTables?

  /// What the image says of its colours that cannot be honoured.
  private(set) var shortfall: String?

  /// The space that it leaves the pixels in. An image that says nothing of its colours stays sRGB.
  private(set) var result = Color.Space.sRGB

  /// Whether the pixels are not in that space already.
  var isNeeded: Bool { transform != nil || header.model == .cmyk }

  init(_ header: ImageHeader, to space: Color.Space) {
    self.header = header
    if let coding = header.coding {
      shortfall = coding.shortfall
      guard !coding.isHDR, let source = ColorProfile(coding.calibration) else { return }
      _ = prepare(source, for: space)
    } else if !header.profile.isEmpty || header.hasDamagedProfile {
      let isUsable = ColorProfile(file: header.profile).map { prepare($0, for: space) } ?? false
      if !isUsable { shortfall = "an ICC profile that is damaged or of another colour model" }
    } else if let calibration = header.calibration, header.model != .cmyk {
      let isUsable = ColorProfile(calibration).map { prepare($0, for: space) } ?? false
      if !isUsable { shortfall = "primaries or a gamma that make no sense" }
    }
  }

  /// Gives false if the profile cannot be used.
  private func prepare(_ source: ColorProfile, for space: Color.Space) -> Bool {
    let isGrey = header.model == .grey && cmsGetColorSpace(source.handle) == cmsSigGrayData
    let rgbFormat = isGrey ? LCMSFormatPaddedGrey : LCMSFormatBGRA
    let target = ColorProfile(space)
    defer { withExtendedLifetime((source, target)) {} }
    transform = cmsCreateTransform(
      source.handle, header.model == .cmyk ? LCMSFormatInvertedCMYK : rgbFormat, target.handle,
      LCMSFormatBGRA, cmsUInt32Number(INTENT_PERCEPTUAL), cmsUInt32Number(cmsFLAGS_NOCACHE))
    guard transform != nil else { return false }
    result = space
    // Most embedded profiles are some maker's sRGB or Display P3. Converting from such a one to its
    // like would only add rounding.
    if header.model != .cmyk, agrees(with: { _ in }) {
      cmsDeleteTransform(transform)
      transform = nil
    } else if header.model == .rgb, let fast = ColorTables(from: source, to: space),
      agrees(with: fast.apply)
    {
      tables = fast
    }
    return true
  }

  deinit { if let transform { cmsDeleteTransform(transform) } }

  /// Takes and gives premultiplied pixels.
  func apply(to area: PixelArea, isOpaque: Bool) {
    guard let transform else { return pixels_from_cmyk(area) }
    if !isOpaque { pixels_unpremultiply(area) }
    for y in 0..<area.height {
      let row = area.pixels + y * area.stride
      if let tables {
        tables.apply(to: UnsafeMutableBufferPointer(start: row, count: area.width))
      } else {
        cmsDoTransform(transform, row, row, cmsUInt32Number(area.width))
      }
      if header.model == .cmyk { for x in 0..<area.width { row[x] |= 0xFF00_0000 } }
    }
    if !isOpaque { pixels_premultiply(area) }
  }

  /// Whether another conversion comes within a level of the transform, on a grid of colours.
  private func agrees(with other: (UnsafeMutableBufferPointer<UInt32>) -> Void) -> Bool {
    let levels: [UInt32] = [0, 12, 60, 128, 200, 255]
    var probes: [UInt32] = levels.map { $0 * 0x010101 }
    if header.model == .rgb {
      for red in levels {
        for green in levels { for blue in levels { probes.append(red << 16 | green << 8 | blue) } }
      }
    }
    var results = probes
    cmsDoTransform(transform, probes, &results, cmsUInt32Number(probes.count))
    probes.withUnsafeMutableBufferPointer { other($0) }
    func level(_ pixel: UInt32, _ shift: UInt32) -> Int { Int(pixel >> shift & 255) }
    return zip(probes, results).allSatisfy { theirs, ours in
      [0, 8, 16].allSatisfy { (shift: UInt32) in abs(level(theirs, shift) - level(ours, shift)) <= 1
      }
    }
  }
}
