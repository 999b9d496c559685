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

  /// Lays a scene out at its own size, or again at `newSize` as after a resize of the window.
  /// `imageScale` is the scale that image sets are asked for, in place of the scene's.
  package init(
    _ scene: Scene, resizedTo newSize: Size?, imageScale: Double? = nil,
    measuring content: some ContentMeasuring, limits: Limits, budget: Budget
  ) throws {
    let survey = try Survey(scene.root, limits: limits)
    budget.widen(forParts: survey.count + survey.shapeCount)
    hasClocks = survey.hasClocks
    viewCount = survey.count
    levelsInAll = survey.levelsInAll
    var scene = scene
    warnings = try scene.review()
    if survey.hasImageSets {
      try scene.root.chooseImages(
        from: content, appearance: scene.appearance, scale: imageScale ?? scene.scale)
    }
    if survey.overridesAppearance || scene.appearance == .dark {
      scene.root = scene.root.adapted(to: scene.appearance) ?? scene.root
    }
    root = scene.root
    let fitsRoot = !root.hasGeometry && scene.size == nil
    if survey.needsSolver || fitsRoot || newSize != nil {
      var tree = try LayoutTree(scene, content: content, budget: budget)
      var window =
        scene.size
        ?? (root.hasGeometry ? Size(width: root.frame.maxX, height: root.frame.maxY) : nil)
      if let newSize {
        if tree.autoresizes { try tree.rememberSizes(window: window) }
        window = newSize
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
