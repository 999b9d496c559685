/// sRGB, Display P3 or grey. The device's spaces are sRGB's, as on iOS.
public final class CGColorSpace: Hashable, Sendable {
  public let name: CFString?
  public var model: CGColorSpaceModel { name?.contains("Gray") == true ? .monochrome : .rgb }
  public var numberOfComponents: Int { model == .rgb ? 3 : 1 }

  public static let sRGB: CFString = "kCGColorSpaceSRGB"
  public static let extendedSRGB: CFString = "kCGColorSpaceExtendedSRGB"
  public static let displayP3: CFString = "kCGColorSpaceDisplayP3"
  public static let genericGrayGamma2_2: CFString = "kCGColorSpaceGenericGrayGamma2_2"
  public static let extendedGray: CFString = "kCGColorSpaceExtendedGray"

  package static let rgb = CGColorSpace(known: extendedSRGB)
  package static let wide = CGColorSpace(known: displayP3)
  package static let grey = CGColorSpace(known: extendedGray)

  init(known name: CFString) { self.name = name }

  public convenience init?(name: CFString) {
    guard
      [Self.sRGB, Self.extendedSRGB, Self.displayP3, Self.genericGrayGamma2_2, Self.extendedGray]
        .contains(name)
    else { return nil }
    self.init(known: name)
  }

  public static func == (a: CGColorSpace, b: CGColorSpace) -> Bool { a.name == b.name }
  public func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

public enum CGColorSpaceModel: Int32, Sendable {
  case unknown = -1
  case monochrome, rgb, cmyk, lab, deviceN, indexed, pattern, XYZ
}

public enum CGColorRenderingIntent: Int32, Sendable {
  case defaultIntent, absoluteColorimetric, relativeColorimetric, perceptual, saturation
}

public func CGColorSpaceCreateDeviceRGB() -> CGColorSpace { CGColorSpace(known: CGColorSpace.sRGB) }
public func CGColorSpaceCreateDeviceGray() -> CGColorSpace {
  CGColorSpace(known: CGColorSpace.genericGrayGamma2_2)
}
