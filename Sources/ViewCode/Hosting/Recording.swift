import Foundation
import ViewTree

/// What a context has drawn, as the items of a scene's `drawing` with the files that they name.
package struct Recording: Sendable {
  package var items: [Shape] = []
  package var assets: [String: Data] = [:]
  /// Whether an item has a blend mode, and so acts on what lies under the drawing.
  package var blends = false

  package init() {}
}
