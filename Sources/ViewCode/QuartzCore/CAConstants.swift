/// One of Core Animation's constants that are strings.
public protocol CAConstant: RawRepresentable<String>, Hashable, Sendable {
  init(rawValue: String)
}

public struct CALayerContentsGravity: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let center = Self(rawValue: "center"), resize = Self(rawValue: "resize")
  public static let resizeAspect = Self(rawValue: "resizeAspect"),
    resizeAspectFill = Self(rawValue: "resizeAspectFill")
  public static let top = Self(rawValue: "top"), bottom = Self(rawValue: "bottom")
  public static let left = Self(rawValue: "left"), right = Self(rawValue: "right")
  public static let topLeft = Self(rawValue: "topLeft"), topRight = Self(rawValue: "topRight")
  public static let bottomLeft = Self(rawValue: "bottomLeft"),
    bottomRight = Self(rawValue: "bottomRight")
}

public struct CALayerContentsFilter: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let nearest = Self(rawValue: "nearest"), linear = Self(rawValue: "linear"),
    trilinear = Self(rawValue: "trilinear")
}

public struct CALayerCornerCurve: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let circular = Self(rawValue: "circular"), continuous = Self(rawValue: "continuous")
}

public struct CACornerMask: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let layerMinXMinYCorner = Self(rawValue: 1), layerMaxXMinYCorner = Self(rawValue: 2)
  public static let layerMinXMaxYCorner = Self(rawValue: 4), layerMaxXMaxYCorner = Self(rawValue: 8)
}

public struct CAShapeLayerFillRule: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let nonZero = Self(rawValue: "non-zero"), evenOdd = Self(rawValue: "even-odd")
}

public struct CAShapeLayerLineCap: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let butt = Self(rawValue: "butt"), round = Self(rawValue: "round"),
    square = Self(rawValue: "square")
}

public struct CAShapeLayerLineJoin: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let miter = Self(rawValue: "miter"), round = Self(rawValue: "round"),
    bevel = Self(rawValue: "bevel")
}

public struct CAGradientLayerType: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let axial = Self(rawValue: "axial"), radial = Self(rawValue: "radial"),
    conic = Self(rawValue: "conic")
}

public struct CATextLayerAlignmentMode: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let natural = Self(rawValue: "natural"), justified = Self(rawValue: "justified")
  public static let left = Self(rawValue: "left"), right = Self(rawValue: "right"),
    center = Self(rawValue: "center")
}

public struct CATextLayerTruncationMode: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let none = Self(rawValue: "none"), start = Self(rawValue: "start")
  public static let middle = Self(rawValue: "middle"), end = Self(rawValue: "end")
}

public struct CAMediaTimingFillMode: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let removed = Self(rawValue: "removed"), both = Self(rawValue: "both")
  public static let forwards = Self(rawValue: "forwards"), backwards = Self(rawValue: "backwards")
}

public struct CAMediaTimingFunctionName: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let linear = Self(rawValue: "linear"), `default` = Self(rawValue: "default")
  public static let easeIn = Self(rawValue: "easeIn"), easeOut = Self(rawValue: "easeOut")
  public static let easeInEaseOut = Self(rawValue: "easeInEaseOut")
}

public struct CAAnimationCalculationMode: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let linear = Self(rawValue: "linear"), discrete = Self(rawValue: "discrete"),
    paced = Self(rawValue: "paced")
  public static let cubic = Self(rawValue: "cubic"), cubicPaced = Self(rawValue: "cubicPaced")
}

public struct CAAnimationRotationMode: CAConstant {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static let rotateAuto = Self(rawValue: "auto"),
    rotateAutoReverse = Self(rawValue: "autoReverse")
}
