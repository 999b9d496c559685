import Hosting
@_exported import QuartzCore
import ViewRaster

/// What a phone and an app's bundle would provide. It is no part of Apple's UIKit, so only the code
/// that runs on Linux names it.
public enum UIHost {
  /// The device whose screen, scale and safe area views have, by a name of `render --device`.
  public static var device: String { Host.settings.device.name }

  /// Chooses the device, before any view is made. The default is `iPhone 15`.
  public static func use(device name: String) throws {
    guard let device = Scene.Device(name: name) else {
      throw RenderError(
        .option,
        "unknown device \(name.quoted)" + name.suggestion(from: Scene.Device.allCases.map(\.name)))
    }
    Host.settings.device = device
  }

  /// The appearance of views that override none.
  public static var userInterfaceStyle: UIUserInterfaceStyle {
    get { Host.settings.appearance == .dark ? .dark : .light }
    set { Host.settings.appearance = newValue == .dark ? .dark : .light }
  }

  /// The language of nibs, images and `NSLocalizedString`, as a tag such as `de` or `pt-BR`. Set it
  /// before any view is made.
  public static var locale: String? {
    get { Host.settings.locale }
    set { Host.settings.locale = newValue }
  }

  /// The Dynamic Type size; `large` by default.
  public static var preferredContentSizeCategory: UIContentSizeCategory {
    get { UIContentSizeCategory(Host.settings.contentSize) }
    set { Host.settings.contentSize = newValue.value ?? .large }
  }

  /// The direction of views that force none. Until it is set, it is the locale's.
  public static var layoutDirection: UIUserInterfaceLayoutDirection {
    get { Host.settings.traits.direction == .rightToLeft ? .rightToLeft : .leftToRight }
    set { Host.settings.direction = newValue == .rightToLeft ? .rightToLeft : .leftToRight }
  }

  /// Makes the asset catalogs and the fonts in and below a folder, and the images in it, the app's own.
  public static func addResources(inFolder folder: String) throws {
    try HostFonts.add(inFolder: folder)
    Resources.add(folder: folder)
  }

  /// What `UIDevice.systemVersion` gives. It changes no picture.
  public static var systemVersion: String {
    get { Host.settings.systemVersion }
    set { Host.settings.systemVersion = newValue }
  }

  /// A translated module calls this when the program starts. Its folders may have stayed on the machine
  /// that built it.
  public static func _add(module: String, folders: [String]) {
    Host.settings.modules.append(module)
    for folder in folders where FileManager.default.fileExists(atPath: folder) {
      Host.attempt { _ in try addResources(inFolder: folder) }
    }
  }

  /// What is told of bad input, such as a broken image or constraints that conflict. By default it
  /// prints a warning.
  public static var report: @Sendable (_ message: String) -> Void {
    get { Host.settings.report }
    set { Host.settings.report = newValue }
  }
}
