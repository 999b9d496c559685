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
