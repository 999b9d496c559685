import ViewTree

public enum CGPathFillRule: Int, Sendable {
  case winding, evenOdd

  var value: Shape.FillRule { self == .winding ? .nonZero : .evenOdd }
}

public enum CGPathDrawingMode: Int32, Sendable {
  case fill, eoFill, stroke, fillStroke, eoFillStroke
}

public enum CGLineCap: Int32, Sendable {
  case butt, round, square

  var value: Shape.LineCap { Shape.LineCap.allCases[Int(rawValue)] }
}

public enum CGLineJoin: Int32, Sendable {
  case miter, round, bevel

  var value: Shape.LineJoin { Shape.LineJoin.allCases[Int(rawValue)] }
}

public enum CGInterpolationQuality: Int32, Sendable {
  case `default`, none, low, high, medium
}

public enum CGBlendMode: Int32, Sendable {
  case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn, softLight,
    hardLight
  case difference, exclusion, hue, saturation, color, luminosity
  case clear, copy, sourceIn, sourceOut, sourceAtop
  case destinationOver, destinationIn, destinationOut, destinationAtop, xor, plusDarker, plusLighter

  /// The scene's modes have the same names, but for `clear`, which erases as an opaque colour would.
  var value: View.BlendMode { View.BlendMode(rawValue: "\(self)") ?? .destinationOut }
}

public enum CGImageAlphaInfo: UInt32, Sendable {
  case none, premultipliedLast, premultipliedFirst, last, first, noneSkipLast, noneSkipFirst,
    alphaOnly
}

public enum CGImageByteOrderInfo: UInt32, Sendable {
  case orderDefault = 0
  case order32Little = 0x2000
  case order32Big = 0x4000
}

public struct CGBitmapInfo: OptionSet, Sendable {
  public let rawValue: UInt32

  public init(rawValue: UInt32) { self.rawValue = rawValue }

  public static let alphaInfoMask = Self(rawValue: 0x1F)
  public static let byteOrderMask = Self(rawValue: 0x7000)
  public static let byteOrder32Little = Self(rawValue: 0x2000)
  public static let byteOrder32Big = Self(rawValue: 0x4000)
}
