import Budgeting
import ViewTree

/// The nodes of the last frame, so that the next one resolves only the views that have changed.
package final class SubtreeMemory {
  struct Subtree {
    let view: View
    let viewport: Viewport
    let node: Node?
    let warnings: [Diagnostic]
  }

  private var subtrees = GenerationalCache<ViewPath, Subtree>()

  package init() {}

  /// Forgets what the frame did not use.
  package func sweep() { subtrees.sweep() }

  func subtree(for view: View, at path: ViewPath, through viewport: Viewport) -> Subtree? {
    guard let known = subtrees.use(path), known.viewport == viewport, known.view == view else {
      return nil
    }
    return known
  }

  func keep(_ subtree: Subtree, at path: ViewPath) { subtrees.keep(subtree, for: path) }
}
