import Budgeting
import Cassowary
import ViewTree

/// A scene's views as a flat list, and the passes that place them.
struct LayoutTree {
  let scene: Scene
  let content: any ContentMeasuring
  var nodes: [LayoutNode] = []
  private(set) var nodesByID: [String: Int] = [:]
  private(set) var warnings: [Diagnostic] = []
  /// The warnings about constraints that gave way.
  private(set) var conflicts: [Diagnostic] = []
  /// The nodes whose place or size the constraints leave open.
  private(set) var ambiguous: Set<Int> = []
  /// The size of each `content` guide that constraints name, by its node.
  private(set) var contentSizes: [Int: Size] = [:]
  /// The lines of each stack that wraps, by its node.
  var flows: [Int: Flow] = [:]
  /// Whether a stack's hidden member keeps a length that is required of it, as in Xcode's frames.
  var hidingGivesWay = false
  var readableWidth = ContentSize.large.readableWidth
  let budget: Budget

  /// Wrapping and inherited safe areas depend on the solution, so it is found again until they hold
  /// still.
  private static let mostPasses = 10

  init(_ scene: Scene, content: any ContentMeasuring, budget: Budget) throws {
    self.scene = scene
    self.content = content
    self.budget = budget
    try add(scene.root, parent: nil, step: 0)
    if nodesByID["root"] == nil { nodesByID["root"] = 0 }
  }

  var autoresizes: Bool { nodes.contains { !$0.layout.autoresizingMask.isEmpty } }

  /// Lays out at the size that the frames were written for, which autoresizing then measures
  /// changes from.
  mutating func rememberSizes(window: Size?) throws {
    var former = self
    try former.solve(window: window)
    for index in nodes.indices {
      nodes[index].formerContainer = nodes[index].parent.map { former.nodes[$0].box.size } ?? window
    }
  }

  mutating func solve(window: Size?) throws {
    nodes[0].safeArea = scene.safeAreaInsets.combined(
      with: nodes[0].layout.additionalSafeAreaInsets, by: +)
    for pass in 1...Self.mostPasses {
      var system = try LinearSystem(self, window: window)
      let (solution, broken) = try solve(&system)
      place(system, values: solution.values, window: window)
      let rewrapped = try rewrapText()
      let insetsMoved = system.usesGuides && inheritInsets(window: window)
      // Lines are broken once the texts in them have their heights.
      let reflowed = (!rewrapped || pass > 2) && reflowStacks()
      if pass == Self.mostPasses || !(rewrapped || insetsMoved || reflowed) {
        (conflicts, ambiguous) = (broken, Set(solution.ambiguous.map { system.variables[$0].node }))
        contentSizes = system.contentSizes.mapValues {
          Size(
            width: $0.horizontal.value(with: solution.values),
            height: $0.vertical.value(with: solution.values))
        }
        warnings += broken + ambiguities(solution.ambiguous, in: system)
        return
      }
    }
  }

  /// The scene's tree with the results written into it.
  func placedRoot() -> View {
    var next = 0
    func apply(to view: inout View) {
      let node = nodes[next]
      next += 1
      switch node.placing {
      case .solved:
        view.bounds.size = node.box.size
        view.center = node.box.center
      case .fitting(let center, let anchor):
        if node.box.size != .zero { view.bounds.size = node.box.size }
        let solved =
          node.box.origin + Point(x: anchor.x * node.box.width, y: anchor.y * node.box.height)
        // Only autoresizing moves such a view.
        if (solved - center).length > 1e-9 { view.center = solved }
      case .filling: view.frame = node.box
      case .frame(let frame): if node.box != frame { view.frame = node.box }
      }
      if var mask = view.mask {
        if case .filling = nodes[next].placing {
          apply(to: &mask)
          mask.center = mask.center + view.contentOffset
        } else {
          apply(to: &mask)
        }
        view.mask = mask
      }
      for index in view.subviews.indices { apply(to: &view.subviews[index]) }
      next += node.layout.layoutGuides.count
    }
    var root = scene.root
    apply(to: &root)
    return root
  }

  func path(to index: Int) -> ViewPath {
    ViewPath(
      steps: sequence(first: index) { nodes[$0].parent }.map { nodes[$0].step }.dropLast()
        .reversed())
  }

  func place(of index: Int, key: String? = nil) -> String {
    path(to: index).place(of: key, id: nodes[index].id)
  }

  private mutating func add(_ view: View, parent: Int?, step: Int) throws {
    try budget.checkDeadline()
    let index = nodes.count
    let isMask = step == ViewPath.mask
    let isMember = !isMask && view.layout?.isArranged != false
    let isArranged = isMember && parent.flatMap { nodes[$0].layout.stack } != nil
    var placing: LayoutNode.Placing = isMask ? .filling : .solved
    if view.hasGeometry, !isArranged {
      placing =
        view.hasSize
        ? .frame(view.untransformedFrame) : .fitting(center: view.center, anchor: view.anchorPoint)
    }
    nodes.append(
      LayoutNode(
        id: view.id, parent: parent, step: step, depth: parent.map { nodes[$0].depth + 1 } ?? 0,
        placing: parent == nil && !view.hasGeometry ? .filling : placing,
        layout: view.layout ?? Layout(),
        isCollapsed: (isArranged && view.isHidden) || parent.map { nodes[$0].isCollapsed } == true,
        text: view.text))
    nodes[index].isShown = !view.isHidden && parent.map { nodes[$0].isShown } != false
    nodes[index].paints = nodes[index].isShown && !isMask && view.hasLookOfItsOwn
    if let id = view.id { nodesByID[id] = index }
    if let parent, isMember { nodes[parent].subviews.append(index) }
    if nodes[index].isSolved || nodes[index].isFitting
      || (parent == nil && !view.hasGeometry && scene.size == nil)
    {
      try measure(view, at: index)
    }
    if isArranged, view.hasSize {
      let message =
        "a stack arranges its subviews, so this one's frame serves only as its intrinsic size"
      warnings.append(Diagnostic(message, at: place(of: index)))
    }
    if let mask = view.mask { try add(mask, parent: index, step: ViewPath.mask) }
    for (position, subview) in view.subviews.enumerated() {
      try add(subview, parent: index, step: position)
    }
    for id in nodes[index].layout.layoutGuides {
      try budget.spend(5000, on: .layout)
      nodesByID[id] = nodes.count
      nodes.append(
        LayoutNode(
          id: id, parent: index, step: 0, depth: nodes[index].depth + 1, placing: .solved,
          layout: Layout(),
          isCollapsed: nodes[index].isCollapsed, text: nil, isGuide: true))
    }
  }

  /// Solves the system, and gives a warning for each constraint that was broken.
  private func solve(_ system: inout LinearSystem) throws -> (Solver.Solution, [Diagnostic]) {
    var broken: [Diagnostic] = []
    while true {
      do {
        let solution = try Solver.solve(system.requirements, variableCount: system.variables.count)
        {
          [budget] terms in try budget.spend(9 * Double(terms), on: .layout)
        }
        return (solution, broken)
      } catch Solver.Failure.conflict(let indices) {
        let error = conflict(among: indices.map { system.origins[$0] })
        guard scene.breaksConstraints, let loser = system.breakOne(of: indices) else { throw error }
        try budget.spend(1000 * Double(system.requirements.count), on: .layout)
        let message = error.diagnostic.message + "\n  so this gives way: " + description(of: loser)
        broken.append(Diagnostic(message, at: error.diagnostic.place))
      } catch Solver.Failure.unstable {
        throw RenderError(
          .scene, "the layout cannot be solved, because its numbers are too far apart in size")
      }
    }
  }
}

extension View {
  fileprivate var hasLookOfItsOwn: Bool {
    text != nil || image != nil || !drawing.isEmpty || shape != nil
      || (subviews.isEmpty && (backgroundColor.alpha > 0 || gradient != nil))
  }
}
