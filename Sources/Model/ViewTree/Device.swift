extension Scene {
  /// An iPhone or an iPad, held one way.
  public struct Device: Hashable, Sendable, CaseIterable {
    /// The name as `--device` takes it, such as `iPhone 15` or `iPhone 15 landscape`.
    public let name: String
    /// The screen, in points.
    public let size: Size
    /// Pixels per point.
    public let scale: Double
    /// What the status bar, the cut-out and the home indicator cover.
    public let safeAreaInsets: EdgeInsets

    /// Every device, upright and then on its side.
    public static let allCases: [Device] = upright + upright.map(\.landscape)

    private static let upright: [Device] = [
      phones("4s", 320, 480, scale: 2, top: 20),
      phones("5s, SE (1st generation)", 320, 568, scale: 2, top: 20),
      phones("8, SE, SE (2nd generation), SE (3rd generation)", 375, 667, scale: 2, top: 20),
      phones("8 Plus", 414, 736, top: 20), phones("X, XS, 11 Pro", 375, 812, top: 44),
      phones("XR, 11", 414, 896, scale: 2, top: 48),
      phones("XS Max, 11 Pro Max", 414, 896, top: 44),
      phones("12 mini, 13 mini", 375, 812, top: 50),
      phones("12, 12 Pro, 13, 13 Pro, 14, 16e", 390, 844, top: 47),
      phones("12 Pro Max, 13 Pro Max, 14 Plus", 428, 926, top: 47),
      phones("14 Pro, 15, 15 Pro, 16", 393, 852, top: 59),
      phones("14 Pro Max, 15 Plus, 15 Pro Max, 16 Plus", 430, 932, top: 59),
      phones("16 Pro, 17, 17 Pro", 402, 874, top: 62),
      phones("16 Pro Max, 17 Pro Max", 440, 956, top: 62), phones("Air", 420, 912, top: 68),
      [
        tablet("iPad 9.7", 768, 1024, top: 20), tablet("iPad 10.2", 810, 1080, top: 20),
        tablet("iPad", 820, 1180), tablet("iPad Air", 820, 1180), tablet("iPad mini", 744, 1133),
        tablet("iPad Pro 11", 834, 1194), tablet("iPad Pro 12.9", 1024, 1366),
        tablet("iPad Pro 13", 1032, 1376),
      ],
    ].flatMap { $0 }

    /// The device on its side. A phone then hides its status bar.
    package var landscape: Device {
      var insets = safeAreaInsets
      if !isTablet {
        let side = insets.bottom > 0 ? insets.top : 0
        insets = EdgeInsets(left: side, bottom: min(insets.bottom, 21), right: side)
      }
      let turned = Size(width: size.height, height: size.width)
      return Device(name: name + " landscape", size: turned, scale: scale, safeAreaInsets: insets)
    }

    /// Whether its horizontal size class is regular, and not compact.
    package var isWide: Bool { isTablet || (size.width > size.height && size.height >= 414) }

    /// Whether its vertical size class is regular, and not compact.
    package var isTall: Bool { isTablet || size.height > size.width }

    package var isTablet: Bool { min(size.width, size.height) > 700 }

    /// One with a status bar of 20 points has a home button, and so no home indicator.
    private static func phones(
      _ models: String, _ width: Double, _ height: Double, scale: Double = 3, top: Double
    ) -> [Device] {
      models.split(separator: ",").map { model in
        Device(
          name: "iPhone " + model.trimmed, size: Size(width: width, height: height), scale: scale,
          safeAreaInsets: EdgeInsets(top: top, bottom: top > 20 ? 34 : 0))
      }
    }

    private static func tablet(_ name: String, _ width: Double, _ height: Double, top: Double = 24)
      -> Device
    {
      Device(
        name: name, size: Size(width: width, height: height), scale: 2,
        safeAreaInsets: EdgeInsets(top: top, bottom: top > 20 ? 20 : 0))
    }
  }
}

extension Scene.Device {
  /// Finds a device by its name, in any letter case and with or without spaces.
  public init?(name: String) {
    guard let device = Self.allCases.first(where: { $0.name.foldedName == name.foldedName }) else {
      return nil
    }
    self = device
  }
}
