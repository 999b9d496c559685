import Hosting
import Pixels
import ViewTree

/// An upright image in sRGB. Its bytes are read back as premultiplied RGBA.
public final class CGImage: Hashable, Sendable {
  package let stored: StoredImage

  package init(_ stored: StoredImage) { self.stored = stored }

  public convenience init?(
    width: Int, height: Int, bitsPerComponent: Int, bitsPerPixel: Int, bytesPerRow: Int,
    space: CGColorSpace,
    bitmapInfo: CGBitmapInfo, provider: CGDataProvider, decode: UnsafePointer<CGFloat>?,
    shouldInterpolate: Bool,
    intent: CGColorRenderingIntent
  ) {
    let layout = PixelLayout(
      width: width, height: height, bitsPerComponent: bitsPerComponent, bytesPerRow: bytesPerRow,
      space: space, info: bitmapInfo)
    guard let layout, let data = provider.data, data.length >= layout.byteCount,
      bitsPerPixel == 8 * layout.pixelBytes, decode == nil,
      let bitmap = Host.attempt({ _ in
        try layout.read(PixelRect(width: width, height: height), from: data.bytes)
      })
    else {
      Host.report(
        "a CGImage needs whole rows of 8-bit grey, or of 8-bit sRGB in 32 bits, and no decode array"
      )
      return nil
    }
    self.init(StoredImage(bitmap))
  }

  public var width: Int { Int(saturating: stored.facts.size.width.rounded(.up)) }
  public var height: Int { Int(saturating: stored.facts.size.height.rounded(.up)) }
  public var bitsPerComponent: Int { 8 }
  public var bitsPerPixel: Int { 32 }
  public var bytesPerRow: Int { 4 * width }
  public var colorSpace: CGColorSpace? { CGColorSpaceCreateDeviceRGB() }
  public var alphaInfo: CGImageAlphaInfo {
    stored.facts.isOpaque ? .noneSkipLast : .premultipliedLast
  }
  public var bitmapInfo: CGBitmapInfo { CGBitmapInfo(rawValue: alphaInfo.rawValue) }

  public var dataProvider: CGDataProvider? {
    let layout = PixelLayout(
      width: width, height: height, bitsPerComponent: 8, bytesPerRow: 0, space: .rgb,
      info: bitmapInfo)
    guard let layout, let bitmap = stored.bitmap, let data = NSMutableData(length: layout.byteCount)
    else { return nil }
    layout.write(bitmap, in: PixelRect(width: width, height: height), to: data.mutableBytes)
    return CGDataProvider(data: data)
  }

  public func copy() -> CGImage? { self }

  public func cropping(to rect: CGRect) -> CGImage? {
    guard !rect.isNull, let whole = stored.bitmap else { return nil }
    let area = PixelRect(covering: rect.value).intersection(whole.bounds)
    guard !area.isEmpty,
      let part = try? Bitmap(PixelRect(width: area.width, height: area.height), budget: nil)
    else { return nil }
    for y in 0..<area.height {
      part.row(y).update(from: whole.row(area.minY + y) + area.minX, count: area.width)
    }
    return CGImage(StoredImage(part))
  }

  public static func == (a: CGImage, b: CGImage) -> Bool { a.stored === b.stored }
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(stored)) }
}
