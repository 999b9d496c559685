import RenderTree
import ViewTree

extension Planner {
  /// Drops a clip that cuts nothing. In one that stays, the background takes its edge from the
  /// clip, since two antialiased edges in one place would let what is behind bleed through.
  mutating func rewritten(_ children: [Node], cutBy contour: Contour, in outer: Surroundings)
    -> Node?
  {
    let moved = Clip(outer.moved(contour))
    let shape = moved.contour.shape
    let inner = outer.clipped(by: moved, at: contour.shape.rect)
    let background = children.first?.ownFill
    var nodes = rewritten(children.dropFirst(background == nil ? 0 : 1), in: inner)
    let inside = nodes.extent
    let cuts = !inside.isEmpty && !shape.contains(inside)

    if var background {
      background.contour = moved.contour
      background.floods = cuts
      nodes.insert(Node(.fill(background)), at: 0)
    } else if cuts, shape.radius == 0, !contour.isFixed, var image = nodes.loneImage {
      image.edges = image.edges.intersection(shape.rect)
      return Node(.image(image))
    }
    return Node(nodes, effects: cuts ? [moved] : [], visible: inner.viewport.visible)
  }

  /// A view that paints nothing but an image can fade it as it is sampled, without a layer.
  static func foldOpacity(of effects: inout [any Effect], intoLoneImage children: inout [Node]) {
    guard children.count == 1, case .inPlace = children[0].placement else { return }
    guard let alpha = effects.last?.fade, effects.allSatisfy(\.onlyScalesAlpha) else { return }
    let inner = children[0].group
    guard inner?.effects.isEmpty != false || inner?.clip != nil,
      var image = (inner?.children ?? children).loneImage
    else { return }
    image.style.alpha *= alpha
    let faded = Node([Node(.image(image))], effects: inner?.effects ?? [], visible: .everything)
    children = faded.map { [$0] } ?? []
    effects.removeLast()
  }
}

extension Node {
  /// The background, if that is what this part of a view is.
  fileprivate var ownFill: Fill? {
    if case .inPlace = placement, case .fill(let fill) = content { fill } else { nil }
  }
}

extension [Node] {
  /// The image, if that is all of a view that these are.
  fileprivate var loneImage: PlacedImage? {
    guard count == 1, case .inPlace = self[0].placement, case .image(let image) = self[0].content
    else { return nil }
    return image
  }
}
