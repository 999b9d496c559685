import ViewTree

/// What a file leaves unsaid: the device, and the defaults of the iOS that it was drawn for.
struct XcodeCanvas {
  let device: Scene.Device
  /// The one that Xcode showed, for which the frames were saved.
  let savedDevice: Scene.Device
  let isDark: Bool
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

  init(of document: Element, runningOn chosen: Scene.Device?) {
    let saved = document.children(named: "device").first
    let isTablet =
      saved?.id?.hasPrefix("ipad") ?? document["targetRuntime"]?.hasSuffix("iPad") ?? false
    let name = Self.devices[saved?.id ?? ""] ?? (isTablet ? "iPad" : "iPhone 8")
    let upright = Scene.Device(name: name) ?? .allCases[0]
    savedDevice = saved?["orientation"] == "landscape" ? upright.landscape : upright
    device = chosen ?? savedDevice
    isRunning = chosen != nil
    isDark = saved?["appearance"] == "dark"
    tools = Int((document["toolsVersion"] ?? "").prefix { $0 != "." }) ?? .max
  }

  /// One pixel, in points.
  var hairline: Double { (1 / device.scale).rounded(places: 3) }

  /// Whether the controls have the sizes of an iOS, from 11 to 14. On a named device they are
  /// always today's.
  func isAtLeast(iOS version: Int) -> Bool {
    isRunning || tools >= [11: 13_000, 13: 14_800, 14: 17_000][version] ?? 0
  }

  /// The room that iOS leaves at the sides of the device's screen.
  var sideMargin: Double { Self.sideMargin(in: device.size.width) }

  /// The margins of a controller's view, which was saved at some width.
  func rootMargins(savedWidth: Double) -> EdgeInsets {
    EdgeInsets(x: isRunning ? sideMargin : Self.sideMargin(in: savedWidth), y: 0)
  }

  /// The margins of a table cell and its content.
  func cellMargins(followingTable: Bool) -> EdgeInsets {
    if isRunning { return EdgeInsets(x: sideMargin, y: 11) }
    guard isAtLeast(iOS: 11) else { return EdgeInsets(x: followingTable ? 15 : 8, y: 8) }
    // Xcode's canvas is a little off the phone, and that of Xcode 11 in a way of its own.
    let isXcode11 = isAtLeast(iOS: 13) && !isAtLeast(iOS: 14)
    let narrow: Double = isXcode11 && !followingTable ? 15 : 16
    return EdgeInsets(x: device.size.width >= 390 ? 20 : narrow, y: 11)
  }

  private static func sideMargin(in width: Double) -> Double { width >= 414 ? 20 : 16 }
}
