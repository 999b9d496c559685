import ViewTree

/// What a file leaves unsaid: the device, and the defaults of the iOS that it was drawn for.
struct XcodeCanvas {
  let device: Scene.Device
  /// The one that Xcode showed, for which the frames were saved.
  let savedDevice: Scene.Device
  let isDark: Bool
  let traits: Traits
  private let isRunning: Bool
  /// The build number of Xcode's tools.
  private let tools: Int

  private static let devices = [
    "retina3_5": "iPhone 4s", "retina4_0": "iPhone 5s", "retina4_7": "iPhone 8",
    "retina5_5": "iPhone 8 Plus", "retina5_4": "iPhone 13 mini", "retina5_8": "iPhone X",
    "retina5_9": "iPhone X", "retina6_0": "iPhone 14", "retina6_1": "iPhone 11",
    "retina6_12": "iPhone 15", "retina6_3": "iPhone 16 Pro", "retina6_5": "iPhone 11 Pro Max",
    "retina6_7": "iPhone 14 Plus", "retina6_72": "iPhone 15 Pro Max",
    "retina6_9": "iPhone 16 Pro Max", "ipad7_9": "iPad 9.7", "ipad9_7": "iPad 9.7",
    "ipad10_2": "iPad 10.2", "ipad8_3": "iPad mini", "ipad11_0rounded": "iPad Pro 11",
    "ipad12_9": "iPad Pro 12.9", "ipad12_9rounded": "iPad Pro 12.9",
  ]

  /// The first build of Xcode's tools that draws each iOS.
  private static let firstTools = [11: 13_000, 13: 14_800, 14: 17_000, 26: 24_000]

  init(of document: Element, for traits: Traits) {
    let chosen = traits.device
    self.traits = traits
    let saved = document.children(named: "device").first
    let isTablet =
      saved?.id?.hasPrefix("ipad") ?? document["targetRuntime"]?.hasSuffix("iPad") ?? false
    let name = Self.devices[saved?.id ?? ""] ?? (isTablet ? "iPad" : "iPhone 8")
    let upright = Scene.Device(name: name) ?? .allCases[0]
    savedDevice = saved?["orientation"] == "landscape" ? upright.landscape : upright
    device = chosen ?? savedDevice
    isRunning = chosen != nil
    isDark = saved?["appearance"] == "dark"
    let stated = Int((document["toolsVersion"] ?? "").prefix { $0 != "." })
    // Xcode 15.1 to 15.4 give a number that is out of line.
    tools = stated.flatMap { $0 == 32_700 ? nil : $0 } ?? 22_500
  }

  /// One pixel, in points.
  var hairline: Double { (1 / device.scale).rounded(places: 3) }

  var isRightToLeft: Bool { traits.direction == .rightToLeft }

  /// Whether the controls have the sizes of an iOS: 11, 13, 14 or 26. A named device has those of
  /// iOS 18 at least. An app gets those of iOS 26 only when that Xcode builds it.
  func isAtLeast(iOS version: Int) -> Bool {
    (isRunning && version < 26) || tools >= Self.firstTools[version] ?? 0
  }

  /// The room that iOS leaves at the sides of the device's screen.
  var sideMargin: Double { Self.sideMargin(in: device.size.width) }

  /// The margins of a controller's view, which was saved at some width.
  func rootMargins(savedWidth: Double) -> EdgeInsets {
    EdgeInsets(x: isRunning ? sideMargin : Self.sideMargin(in: savedWidth), y: 0)
  }

  /// The margins of a table cell and its content. Xcode's canvas is a little off the phone, and
  /// each version in a way of its own.
  func cellMargins(savedWidth width: Double, followingTable: Bool) -> EdgeInsets {
    let vertical: Double = isAtLeast(iOS: 26) ? 15 : 11
    if isRunning { return EdgeInsets(x: sideMargin, y: vertical) }
    guard isAtLeast(iOS: 11) else { return EdgeInsets(x: followingTable ? 15 : 8, y: 8) }
    guard isAtLeast(iOS: 13) else {
      return EdgeInsets(x: device.size.width <= 320 ? 15 : width > 400 ? 20 : 16, y: vertical)
    }
    guard device.size.width < 390 else { return EdgeInsets(x: width > 320 ? 20 : 16, y: vertical) }
    return EdgeInsets(x: isAtLeast(iOS: 14) || followingTable ? 16 : 15, y: vertical)
  }

  /// Xcode's canvas lays a collection's cell in a xib out as a controller's view.
  func collectionCellMargins(savedWidth width: Double) -> EdgeInsets? {
    isAtLeast(iOS: 11) && !isRunning ? EdgeInsets(x: width > 400 ? 20 : 16, y: 0) : nil
  }

  private static func sideMargin(in width: Double) -> Double { width >= 414 ? 20 : 16 }
}
