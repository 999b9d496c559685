import Hosting
import ViewLayout
import ViewTree

/// The views whose constraints are tied up with one view's, as a tree of the engine's for its solver.
@MainActor final class LayoutProblem {
  let root: UIView
  private var members: [UIView] = []
  private(set) var ids: [ObjectIdentifier: String] = [:]
  private(set) var guides: [ObjectIdentifier: [UILayoutGuide]] = [:]
  /// The views and guides that some constraint names.
  private(set) var named: Set<ObjectIdentifier> = []
  var viewsWithText: [String: UIView] = [:]
  /// Spelling each constraint out is slow, so that waits for a conflict.
  private(set) var spellsOut = false

  init(under root: UIView) {
    self.root = root
    include(root)
    var next = 0
    while next < members.count {
      let view = members[next]
      next += 1
      for subview in view.subviews where !subview.translatesAutoresizingMaskIntoConstraints {
        include(subview)
      }
      for constraint in view.autoLayout.constraints {
        include(constraint.firstItem, constraint.firstAttribute)
        include(constraint.secondItem, constraint.secondAttribute)
      }
    }
  }

  private func include(_ view: UIView) {
    for outer in view.lineage {
      guard ids[ObjectIdentifier(outer)] == nil else { return }
      ids[ObjectIdentifier(outer)] = String(ids.count)
      members.append(outer)
      if outer === root { return }
    }
  }

  private func include(_ item: AnyObject?, _ attribute: NSLayoutConstraint.Attribute) {
    guard let item, let view = view(of: item, attribute) else { return }
    include(view)
    guard named.insert(ObjectIdentifier(item)).inserted, let guide = item as? UILayoutGuide else {
      return
    }
    named.insert(ObjectIdentifier(view))
    guard guide.kind == .free else { return }
    ids[ObjectIdentifier(guide)] = String(ids.count)
    guides[ObjectIdentifier(view), default: []].append(guide)
  }

  func view(of item: AnyObject, _ attribute: NSLayoutConstraint.Attribute) -> UIView? {
    guard let view = item as? UIView else { return (item as? UILayoutGuide)?.owningView }
    let inner =
      attribute == .firstBaseline
      ? view.forFirstBaselineLayout : attribute == .lastBaseline ? view.forLastBaselineLayout : view
    return inner === view || inner.isDescendant(of: view) ? inner : view
  }

  func id(_ item: AnyObject) -> String { ids[ObjectIdentifier(item)] ?? "" }

  // MARK: Solving

  /// Leaves each view's box for its superview to apply. A root that is fitted keeps its size where
  /// nothing else settles that.
  func solve(fittingRoot: Bool) {
    let keeping =
      fittingRoot
      ? targets(root.bounds.size, priorities: [.fittingSizeLevel, .fittingSizeLevel]) : nil
    guard let solution = solution(fitting: keeping) else { return }
    for view in members {
      (view.autoLayout.solver, view.autoLayout.isAmbiguous) = (root, solution.isAmbiguous(id(view)))
      view.autoLayout.contentSize = solution.contentSize(of: id(view))
      if view.autoLayout.contentSize != nil { view.layer.sublayersDidChange() }
      for guide in guides[ObjectIdentifier(view)] ?? [] {
        guide.box = solution.box(of: id(guide)) ?? .zero
      }
      let box = view !== root && isSolved(view) ? solution.box(of: id(view)) : nil
      view.autoLayout.box = box
      guard let box, box != view.untransformedFrame else { continue }
      view.autoLayout.isPending = true
      view.superview?.layer.sublayersDidChange()
    }
    guard fittingRoot, let size = solution.box(of: id(root))?.size else { return }
    let box = Rect(origin: root.untransformedFrame.origin, size: size)
    (root.autoLayout.box, root.untransformedFrame) = (box, box)
  }

  func size(fitting target: CGSize, priorities: [UILayoutPriority]) -> CGSize {
    solution(fitting: targets(target, priorities: priorities))?.box(of: id(root)).map {
      CGSize($0.size)
    } ?? root.bounds.size
  }

  /// The engine pulls a root towards nothing at the fitting priority, so a target lies just above that.
  private func targets(_ size: CGSize, priorities: [UILayoutPriority]) -> [Constraint] {
    zip([(Constraint.Attribute.width, size.width), (.height, size.height)], priorities).map {
      side, priority in
      var target = Constraint(
        called: "the target size", Constraint.Anchor(view: id(root), attribute: side.0), .equal, nil
      )
      (target.constant, target.priority) = (
        side.1.native.clamped(to: 0...1e7), max(50.01, priority.value)
      )
      return target
    }
  }

  private func solution(fitting targets: [Constraint]?) -> SolvedLayout? {
    var tree = value(of: root)
    tree.layout?.constraints += targets ?? []
    // Edges are rounded to the pixels of the window.
    let corner = root.lineage.reduce(Point.zero) { $0 + $1.untransformedFrame.origin }
    if targets == nil { tree.frame = Rect(origin: corner, size: root.bounds.size.value) }
    let solution = Host.attempt {
      try SolvedLayout(tree, scale: Host.scale, measuring: self, budget: $0)
    }
    guard let conflicts = solution?.conflicts, !conflicts.isEmpty else { return solution }
    guard !spellsOut else {
      for conflict in conflicts { Host.report("in \(root.summary), \(conflict.message)") }
      return solution
    }
    spellsOut = true
    for view in members { ids[ObjectIdentifier(view)] = "\(view.summary) \(id(view))" }
    return self.solution(
      fitting: targets.map { all in
        all.map { target in
          var renamed = target
          renamed.first.view = id(root)
          return renamed
        }
      })
  }
}
