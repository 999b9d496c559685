import Pixels
import RenderTree
import ViewTree
import WorkerThreads

/// Paints a planned tree. Every map leads from a node's coordinates to the pixels of the surface.
struct Painter: Sendable {
  let textures: [Texture]
  let workers: Workers
  /// The least height of a band.
  let bandRows: Int

  /// The render order. A group's children are painted back to front, inside the effects that paint
  /// around them. An isolated group does that on a layer of its own, which the other effects finish
  /// in turn, and which is then laid on what was painted before it.
  func paint(_ group: Group, over extent: Rect, on surface: Surface, by map: Affine) throws {
    guard group.isIsolated else {
      return try paintChildren(of: group, inside: group.effects[...], on: surface, by: map)
    }
    let area = surface.canvas.pixels(touching: extent, by: map)
    guard let offscreen = try surface.offscreen(over: area) else { return }
    try paintChildren(
      of: group, inside: group.effects.prefix { !$0.isolates }, on: offscreen, by: map)
    var layer = Layer(offscreen.canvas)
    for effect in group.effects where effect.isolates {
      try effect.finish(
        &layer, stencil: paintedStencil(of: effect, over: area, of: surface, by: map))
    }
    try layer.draw(on: surface.canvas)
  }

  /// Paints those of some siblings that can reach the surface.
  func paint(_ nodes: ArraySlice<Node>, on surface: Surface, by map: Affine) throws {
    guard let visible = surface.canvas.visibleRect(by: map) else { return }
    try surface.canvas.budget.spend(10 * Double(nodes.count), on: .painting)
    // A span lends each node where it lies.
    let nodes = nodes.span
    for index in nodes.indices where nodes[index].frame.intersects(visible) {
      try paint(nodes[index], on: surface, inside: map)
    }
  }

  /// `outer` is the parent's map.
  func paint(_ node: borrowing Node, on surface: Surface, inside outer: Affine) throws {
    switch node.placement {
    case .inPlace:
      try paintContent(of: node, on: surface, by: outer)
    case .projected(let projection):
      try paintAsPlane(node, on: surface, by: projection.then(outer))
    case .affine(let placement):
      let map = placement.then(outer)
      // A blur runs along the canvas's axes, so under a skew it has to be painted upright first.
      if let group = node.group, group.blurs,
        map.skewsCircles || (!map.keepsAxes && group.repeatsEdges)
      {
        return try paintAsPlane(node, on: surface, by: Projection(map))
      }
      try paintContent(of: node, on: surface, by: map)
    }
  }

  private func paintChildren(
    of group: Group, inside effects: ArraySlice<any Effect>, on surface: Surface, by map: Affine
  ) throws {
    if let outermost = effects.last {
      return try outermost.paint(group.input(of: effects.count - 1), on: surface, by: map) {
        try paintChildren(of: group, inside: effects.dropLast(), on: $0, by: $1)
      }
    }
    if group.readsBackdrop { return try paintInTurns(group.children, on: surface, by: map) }
    try paint(group.children[...], on: surface, by: map)
  }

  @inline(never)
  private func paintedStencil(
    of effect: any Effect, over area: PixelRect, of surface: Surface, by map: Affine
  ) throws -> Bitmap? {
    guard let stencil = effect.stencil, let offscreen = try surface.offscreen(over: area) else {
      return nil
    }
    try paint(stencil, on: offscreen, inside: map)
    return offscreen.canvas.bitmap
  }
}
