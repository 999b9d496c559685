import Pixels
import Rasterizing
import RenderTree

extension Job {
  /// The box around all that a subject may paint at any moment, in its superview's coordinates.
  func extent(of subject: Subject, within visible: Rect) throws -> Rect {
    let viewport = Viewport(visible: visible, toPixels: Projection(.identity))
    return try moments(of: subject).reduce(.zero) { box, time in
      let node = try resolve(tree(of: subject, at: time), at: subject.path, through: viewport).tree
      return box.union(node?.frame.intersection(visible) ?? .zero)
    }
  }

  func paint(_ root: View, in shot: Shot) throws -> Bitmap {
    let bitmap = try Bitmap(
      shot.framing.bounds, colorSpace: colorSpace, budget: nil)
    try paint(root, at: shot.subject.path, framing: shot.framing, onto: bitmap)
    return bitmap
  }

  /// Paints the part of a tree that a framing shows.
  func paint(_ root: View, at path: ViewPath, framing: Framing, onto bitmap: Bitmap) throws {
    guard let plan = try plan(root, at: path, framing: framing) else { return }
    let textures = try textures(for: plan, framing: framing)
    let canvas = Canvas(bitmap, within: framing.content, budget: budget)
    try timed(.paint) {
      try plan.paint(on: canvas, by: framing.toPixels, textures: textures, workers: workers)
    }
  }

  func makeRepainter(for framing: Framing) throws -> Repainter {
    try Repainter(
      framing.bounds, content: framing.content, colorSpace: colorSpace,
      budget: budget)
  }

  /// Gives a box around the pixels that have changed.
  func repaint(_ root: View, in shot: Shot, by repainter: Repainter) throws -> PixelRect {
    let plan = try plan(root, at: shot.subject.path, framing: shot.framing)
    let textures = try plan.map { try self.textures(for: $0, framing: shot.framing) } ?? []
    return try timed(.paint) {
      try repainter.paint(plan, by: shot.framing.toPixels, textures: textures, workers: workers)
    }
  }

  func textures(for plan: Plan, framing: Framing) throws -> [Texture] {
    budget.widen(pixels: framing.content.area)
    let textures = try timed(.decode) {
      try content.images.textures(
        for: plan.images, colorSpace: colorSpace, workers: workers)
    }
    for (need, texture) in zip(plan.images, textures) {
      warnings += texture.warnings.map {
        Diagnostic("the image \(need.key.source.assetName) \($0)", at: need.place)
      }
    }
    return textures
  }

  func plan(_ root: View, at path: ViewPath, framing: Framing) throws -> Plan? {
    guard let visible = framing.toPixels.inverse?.apply(to: framing.content.rect) else {
      return nil
    }
    let viewport = Viewport(visible: visible, toPixels: Projection(framing.toPixels))
    let resolved = try resolve(root, at: path, through: viewport)
    warnings += resolved.warnings
    return timed(.resolve) {
      resolved.tree.map {
        Plan($0, through: viewport, canvas: framing.canvas, sceneScale: scene.scale)
      }
    }
  }

  private func resolve(_ root: View, at path: ViewPath, through viewport: Viewport) throws -> (
    tree: Node?, warnings: [Diagnostic]
  ) {
    var resolver = Resolver(content: content, path: path, budget: budget, memory: content.subtrees)
    let tree = try timed(.resolve) { try resolver.node(for: root, through: viewport) }
    return (tree, resolver.warnings)
  }
}
