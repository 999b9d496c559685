import Pixels
import RenderTree
import ViewTree
import WorkerThreads

/// A render tree that is ready to be painted on one grid of pixels.
package struct PlannedTree: Sendable {
  fileprivate(set) var root: Node?
  /// The images that painting needs a texture for, in the order of their indices.
  package fileprivate(set) var images: [ImageNeed] = []
  /// The least height of a band.
  fileprivate(set) var bandRows = 128
}

/// Rewrites a render tree so that it paints cleanly and quickly on one grid of pixels.
package struct Planner {
  private var needs = ImageNeeds()
  /// How many rows away painting one row may have to look.
  private var reach: Double = 0
  /// The deepest level of views, which bounds the number of groups that are open at once.
  private var depth = 0

  /// `viewport` is the one that the tree was resolved for, and `canvas` is where the picture ends
  /// in it.
  package static func plan(
    _ resolved: Node?, through viewport: Viewport, canvas: Rect, sceneScale: Double
  ) -> PlannedTree {
    guard let tree = resolved?.withoutCoveredImages(in: canvas.intersection(viewport.visible))
    else { return PlannedTree() }
    let seams = viewport.toPixels.affine.flatMap {
      Seams(in: tree, toPixels: $0, sceneScale: sceneScale)
    }
    var planner = Planner()
    let around = Surroundings(viewport: viewport, clip: canvas, seams: seams)
    let root = planner.rewritten(tree, in: around)
    return PlannedTree(root: root, images: planner.needs.all, bandRows: planner.bandRows)
  }

  /// Bands keep the open groups in the processor's cache, so they are thinner for a deep tree. Each
  /// repaints what casts a shadow or a blur into it, so they grow with the reach of those.
  private var bandRows: Int {
    max((2048 / max(1, depth)).clamped(to: 12...128), Int(saturating: 4 * reach))
  }

  mutating func rewritten(_ nodes: ArraySlice<Node>, in around: Surroundings) -> [Node] {
    var result: [Node] = []
    // The extra place is for a background.
    result.reserveCapacity(nodes.count + 1)
    for index in nodes.indices {
      if let node = rewritten(nodes[index], in: around) { result.append(node) }
    }
    return result
  }

  private mutating func rewritten(_ node: Node, in outer: Surroundings) -> Node? {
    if node.content.isFixedBox, outer.seams == nil { return node }
    if case .inPlace = node.placement { return rewritten(node.content, in: outer) }
    guard let inner = outer.entering(node.placement) else { return nil }
    depth = max(depth, inner.depth)
    let own = rewritten(node.content, in: inner)
    return own?.placed(node.placement, through: inner.viewport, inside: outer.viewport)
  }

  private mutating func rewritten(_ content: Node.Content, in around: Surroundings) -> Node? {
    switch content {
    case .box(var box):
      box.shape = around.moved(box.shape, isFixed: box.borderWidth > 0)
      return Node(.box(box))
    case .fill(var fill):
      fill.contour = around.moved(fill.contour)
      return Node(.fill(fill))
    case .backdrop(let contour):
      return Node(.backdrop(around.moved(contour)))
    case .image(var image):
      guard let index = needs.add(image, through: around.viewport) else { return nil }
      image.index = index
      image.edges = around.moved(RoundedRect(image.edges), isFixed: false).rect
      return Node(.image(image))
    case .glyphs, .shapes:
      return Node(content)
    case .group(let group):
      if around.seams == nil, group.isListOfFixedBoxes { return Node(content) }
      if let clip = group.clip {
        return rewritten(group.children, cutBy: clip, in: around)
      }
      return rewritten(group, in: around)
    }
  }

  private mutating func rewritten(_ group: Group, in outer: Surroundings) -> Node? {
    var effects = group.effects
    var inner = outer
    for index in effects.indices.reversed() {
      if let stencil = effects[index].stencil {
        effects[index].stencil = rewritten(stencil, in: inner)
      }
      inner.viewport = effects[index].viewport(inside: inner.viewport)
      if effects[index].movesPaint { inner.clip = nil }
      inner.reach += effects[index].reach(
        around: group.extent(after: index), through: inner.viewport)
      reach = max(reach, inner.reach)
    }
    var children = rewritten(group.children[...], in: inner)
    Self.foldOpacity(of: &effects, intoLoneImage: &children)
    return Node(children, effects: effects, visible: inner.viewport.visible)
  }
}

extension Node.Content {
  /// Whether it is a box whose edges cannot be moved past a clip, which leaves a plan nothing to
  /// do.
  fileprivate var isFixedBox: Bool {
    if case .box(let box) = self { box.shape.radius > 0 || box.borderWidth > 0 } else { false }
  }
}

extension Group {
  fileprivate var isListOfFixedBoxes: Bool {
    effects.isEmpty && children.indices.allSatisfy { children[$0].content.isFixedBox }
  }
}
