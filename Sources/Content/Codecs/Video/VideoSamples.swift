import CPixels
import Pixels
import ViewTree

/// How ffmpeg is to hand a video's frames over, and what their numbers mean. It only unpacks them;
/// colours are converted here, since its own conversion is coarse and knows no HDR.
struct VideoSamples: Sendable {
  let coding: ColorCoding
  let hasAlpha: Bool
  /// ffmpeg's own VP8 and VP9 decoders drop alpha.
  let decoder: String?
  /// A video that is stored as RGB comes as BGRA, and any other as planes.
  let isRGB: Bool
  private let isDeep: Bool
  private let hasHalfChroma: Bool
  private let isFullRange: Bool

  init(_ stream: ProbeReport.Stream) throws(RenderError) {
    guard let format = stream.pixFmt, format != "unknown" else {
      throw .broken("video", "ffmpeg cannot decode its pictures")
    }
    let hasAlphaStream = stream.tags?.values.contains("1") == true
    decoder = hasAlphaStream ? ["vp8": "libvpx", "vp9": "libvpx-vp9"][stream.codecName ?? ""] : nil
    isRGB = ["rgb", "bgr", "gbr", "pal"].contains { format.firstRange(of: $0) != nil }
    hasAlpha = isRGB || decoder != nil || format.hasPrefix("yuva")
    isDeep = !isRGB && (format.hasSuffix("le") || format.hasSuffix("be"))
    hasHalfChroma = format.firstRange(of: "420") != nil
    isFullRange = stream.colorRange == "pc" || format.hasPrefix("yuvj")
    // Players take an untagged video to be BT.601 if it is small, and show SD primaries as sRGB's.
    let isSmall =
      max(stream.width ?? 0, stream.height ?? 0) < 1280
      && min(stream.width ?? 0, stream.height ?? 0) <= 576
    let matrices = ["bt709": 1, "bt470bg": 6, "smpte170m": 6, "fcc": 6, "bt2020nc": 9]
    let transfers = [
      "smpte2084": ColorCoding.perceptualQuantizer, "arib-std-b67": ColorCoding.hybridLogGamma,
    ]
    coding = ColorCoding(
      primaries: ["bt2020": 9, "smpte431": 11, "smpte432": 12][stream.colorPrimaries ?? ""] ?? 1,
      transfer: transfers[stream.colorTransfer ?? ""] ?? 1,
      matrix: matrices[stream.colorSpace ?? ""] ?? (isSmall ? 6 : 1))
  }

  /// The ffmpeg filters that give frames of a size, with their range left as it is.
  func filters(for size: PixelRect) -> String {
    let range = isFullRange ? "pc" : "tv"
    let planes =
      (hasAlpha ? "yuva" : "yuv") + (hasHalfChroma ? "420p" : "444p") + (isDeep ? "10le" : "")
    let scale = "scale=\(size.width):\(size.height):flags=area"
    return isRGB
      ? scale + ",format=bgra" : scale + ":in_range=\(range):out_range=\(range),format=\(planes)"
  }

  func byteCount(for size: PixelRect) -> Int {
    guard !isRGB else { return 4 * Int(size.area) }
    let chroma = hasHalfChroma ? size.halved(x: 1, y: 1) : size
    return Int((hasAlpha ? 2 : 1) * size.area + 2 * chroma.area) * (isDeep ? 2 : 1)
  }

  /// ffmpeg writes the planes one after another, without padding.
  func planes(at start: UnsafeRawPointer?, size: PixelRect) -> YCbCrPlanes {
    let chroma = hasHalfChroma ? size.halved(x: 1, y: 1) : size
    let (wide, narrow) = (size.width * (isDeep ? 2 : 1), chroma.width * (isDeep ? 2 : 1))
    let luma = start?.assumingMemoryBound(to: UInt8.self)
    func plane(_ index: Int) -> UnsafePointer<UInt8>? {
      luma?.advanced(by: wide * size.height + (index - 1) * narrow * chroma.height)
    }
    var planes = YCbCrPlanes(
      rows: (luma, plane(1), plane(2), hasAlpha ? plane(3) : nil),
      strides: (wide, narrow, narrow, wide), width: size.width, height: size.height,
      bits: isDeep ? 10 : 8, isHalvedAcross: hasHalfChroma, isHalvedDown: hasHalfChroma,
      isFullRange: isFullRange, redWeight: 0, blueWeight: 0)
    pixels_set_ycbcr_matrix(&planes, Int32(coding.matrix))
    return planes
  }
}
