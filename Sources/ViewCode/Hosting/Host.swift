import FileAccess
import Foundation
import Typesetting
import ViewRaster
import WorkerThreads

/// What stands in for the phone around view code: its screen, its fonts, its console and the engine.
package enum Host {
  package struct Settings: Sendable {
    package var device = Scene.Device(name: "iPhone 15") ?? Scene.Device.allCases[0]
    package var appearance = Appearance.light
    package var locale: String?
    package var contentSize = ContentSize.large
    /// Without a direction, it is the locale's.
    package var direction: LayoutDirection?
    /// What is told of bad input, of which UIKit would log or raise something.
    package var report: @Sendable (String) -> Void = { Console.say("warning: " + $0) }
    package var systemVersion = "26.0"
    /// The modules in which a nib's classes are looked for.
    package var modules: [String] = []
    package var renderer = Renderer()

    package var traits: Traits {
      var options = ExportOptions()
      (options.device, options.locale) = (device, locale)
      (options.contentSize, options.direction) = (contentSize, direction)
      return options.traits
    }
  }

  private static let state = Locked(Settings())

  package static var settings: Settings {
    get { state.withLock { $0 } }
    set { state.withLock { $0 = newValue } }
  }

  /// Pixels per point of the screen.
  package static var scale: Double { state.withLock { $0.device.scale } }

  package static func report(_ message: String) { settings.report(message) }

  /// Runs work of the engine's, whose failure is reported, since UIKit's calls cannot throw.
  @discardableResult package static func attempt<Value>(_ work: (Budget) throws -> Value) -> Value?
  {
    let limits = settings.renderer.limits
    do {
      return try work(
        Budget(memory: MemoryBudget(limit: limits.offscreenBytes), steps: limits.work))
    } catch {
      report("\(error)")
      return nil
    }
  }

  /// Draws a view's bounds at some pixels to the point. Text keeps to the screen's grid, as it does
  /// when a capture is exported at another scale.
  package static func picture(of view: View, assets: [String: Data], scale: Double) -> Picture? {
    var renderer = settings.renderer
    renderer.assets = assets
    var root = view
    root.center = Rect(size: view.bounds.size).center
    var options = ExportOptions()
    options.scale = scale
    let picture = attempt { _ in
      try renderer.render(
        Scene(root: root, size: view.bounds.size, scale: Self.scale), options: options)
    }
    for warning in picture?.warnings ?? [] { report(warning.description) }
    return picture
  }
}
