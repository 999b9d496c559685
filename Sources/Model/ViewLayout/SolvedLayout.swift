import Budgeting
import ViewTree

/// The solver's results by id, for a tree of live views that applies them itself.
package struct SolvedLayout {
  private let tree: LayoutTree

  /// A root without geometry takes its fitting size. Of constraints that conflict, one gives way.
  package init(
    _ root: View, scale: Double, measuring content: some ContentMeasuring, budget: Budget
  ) throws {
    var scene = Scene(root: root, scale: scale)
    scene.breaksConstraints = true
    var tree = try LayoutTree(scene, content: content, budget: budget)
    try tree.solve(window: root.hasGeometry ? .zero : nil)
    self.tree = tree
  }

  package var conflicts: [Diagnostic] { tree.conflicts }

  /// Where a view or a guide lies in its superview, before any transform.
  package func box(of id: String) -> Rect? { tree.nodesByID[id].map { tree.nodes[$0].box } }

  package func isAmbiguous(_ id: String) -> Bool {
    tree.nodesByID[id].map(tree.ambiguous.contains) ?? false
  }

  package func contentSize(of id: String) -> Size? {
    tree.nodesByID[id].flatMap { tree.contentSizes[$0] }
  }
}
