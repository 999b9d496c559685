import Budgeting
import ViewTree

/// A scene after layout: every view has its bounds and its center.
package struct PlacedScene: Sendable {
  package private(set) var root: View
  /// The part of the window's plane that the picture shows.
  package let canvas: Rect
  /// The views, and the sum of their depths.
  package let viewCount, levelsInAll: Int
  /// Whether any view has a `timing`.
  package let hasClocks: Bool
  /// What checking and layout had to warn about.
  package private(set) var warnings: [Diagnostic]

  /// Lays a scene out at its own size, or again at `newSize` as after a resize of the window. An
  /// infinite height there is the one that the content asks for. With `unrolls`, the window grows
  /// until its scroll views show all that they hold.
  package init(
    _ scene: Scene, resizedTo newSize: Size?, unrolls: Bool = false, traits: Traits = Traits(),
    measuring content: some ContentMeasuring, limits: Limits, budget: Budget
  ) throws {
    var newSize = newSize
    let survey = try Survey(scene.root, limits: limits)
    budget.widen(forParts: survey.count + survey.shapeCount)
    hasClocks = survey.hasClocks
    viewCount = survey.count
    levelsInAll = survey.levelsInAll
    var scene = scene
    warnings = try scene.review()
    if survey.hasImagesForTraits || traits.changeText {
      try scene.root.follow(traits, with: content)
    }
    if survey.overridesAppearance || scene.appearance == .dark {
      scene.root = scene.root.adapted(to: scene.appearance) ?? scene.root
    }
    root = scene.root
    let fitsRoot = !root.hasGeometry && scene.size == nil
    if survey.needsSolver || fitsRoot || newSize != nil {
      var tree = try LayoutTree(scene, content: content, budget: budget)
      tree.hidingGivesWay = scene.breaksConstraints
      tree.readableWidth = traits.contentSize.readableWidth
      var window =
        scene.size
        ?? (root.hasGeometry ? Size(width: root.frame.maxX, height: root.frame.maxY) : nil)
      if var size = newSize {
        if tree.autoresizes { try tree.rememberSizes(window: window) }
        if size.height.isInfinite {
          size.height = try tree.fittingHeight(atWidth: size.width, usually: window?.height)
        } else if unrolls {
          size = try tree.unrolled(size)
        }
        (window, newSize) = (size, size)
      }
      try tree.solve(window: window)
      root = tree.placedRoot()
      warnings += tree.warnings
    } else if let size = scene.size, !root.hasGeometry {
      root.frame = Rect(size: size)
    }
    canvas = (newSize ?? scene.size).map { Rect(size: $0) } ?? root.frame
  }
}
