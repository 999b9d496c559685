import ViewTree

/// One quick walk that checks the limits and the ids, and finds out whether the solver is needed at
/// all.
struct Survey {
  private(set) var needsSolver = false
  private(set) var overridesAppearance = false
  private(set) var hasImagesForTraits = false
  private(set) var hasClocks = false
  private let limits: Limits
  private(set) var count = 0
  private(set) var levelsInAll = 0
  /// The items of `drawing`.
  private(set) var shapeCount = 0
  private var ids: Set<String> = []
  private var path = ViewPath()

  init(_ root: View, limits: Limits) throws(RenderError) {
    self.limits = limits
    try visit(root)
  }

  private mutating func visit(_ view: borrowing View) throws(RenderError) {
    count += 1
    try limits.check(views: count, depth: path.steps.count + 1)
    try view.id.map { id throws(RenderError) in try claim(id, at: "id") }
    for guide in view.layout?.layoutGuides ?? [] { try claim(guide, at: "layoutGuides") }
    if !view.hasGeometry, !path.steps.isEmpty { needsSolver = true }
    if view.overrideUserInterfaceStyle != nil { overridesAppearance = true }
    if view.timing != nil || view.sublayerTime != nil { hasClocks = true }
    if view.fitsAboutItsCenter { needsSolver = true }
    if let layout = view.layout, layout.stack != nil || !layout.constraints.isEmpty {
      needsSolver = true
    }
    guard view.hasDetails || !view.subviews.isEmpty else { return }

    if view.image?.followsTraits == true { hasImagesForTraits = true }
    shapeCount += view.drawing.count
    let level = path.steps.count
    path.steps.append(ViewPath.mask)
    if let mask = view.mask { try visit(mask) }
    // Views in a drawing are not laid out.
    let neededSolver = needsSolver
    for (step, drawn) in view.drawnViews {
      path.steps[level] = step
      try visit(drawn)
    }
    needsSolver = neededSolver
    levelsInAll += (level + 1) * view.subviews.count
    let visited = view.subviews.indicesForLayout
    count += view.subviews.count - visited.count
    try limits.check(views: count, depth: level + (view.subviews.isEmpty ? 1 : 2))
    for index in visited {
      path.steps[level] = index
      try visit(view.subviews[index])
    }
    path.steps.removeLast()
  }

  private mutating func claim(_ id: String, at key: String) throws(RenderError) {
    guard !ids.insert(id).inserted else { return }
    throw RenderError(
      .scene, "expected a unique id, but another view is also \(id.quoted)",
      at: path.place(of: key, id: nil))
  }
}

extension View {
  /// Whether the view has only a centre, and something of its own to take a size from.
  var fitsAboutItsCenter: Bool {
    hasGeometry && !hasSize && (text != nil || image != nil || layout != nil)
  }
}
