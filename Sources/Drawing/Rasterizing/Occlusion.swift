import RenderTree
import ViewTree

extension Node {
  /// The same tree without the images that something opaque hides wholly, which then are never
  /// decoded. In a slideshow that is all but one or two.
  func withoutCoveredImages(in window: Rect) -> Node? {
    var occlusion = Occlusion()
    return occlusion.visible(self, inside: .identity, clips: [Area(RoundedRect(window), .identity)])
  }

  /// Whether one opaque thing in it is sure to fill a rectangle.
  package func fills(_ rect: Rect) -> Bool {
    // A blend may erase.
    guard group?.childrenMeetBackdrop != true else { return false }
    var occlusion = Occlusion()
    _ = occlusion.visible(self, inside: .identity, clips: [])
    return occlusion.hides([Area(RoundedRect(rect), .identity)])
  }
}

/// A shape, and where it lies in the picture.
private struct Area: Equatable {
  let shape: RoundedRect
  let map: Affine

  init(_ shape: RoundedRect, _ map: Affine) { (self.shape, self.map) = (shape, map) }

  var size: Double { shape.rect.width * shape.rect.height * abs(map.determinant) }

  /// Whether it holds all that some areas have in common. It may say no where it does.
  func contains(commonPartOf areas: [Area]) -> Bool {
    guard !areas.contains(self), let inverse = map.inverse else { return areas.contains(self) }
    let box = areas.reduce(Rect.everything) {
      $0.intersection($1.map.then(inverse).apply(to: $1.shape.rect))
    }
    return shape.contains(box.outset(by: -1e-6))
  }
}

/// Walks a tree from the front to the back, and remembers what is opaque.
private struct Occlusion {
  /// A cover is the common part of an opaque leaf, which comes first, and its clips.
  private var covers: [[Area]] = []

  /// These limits bound the work for each node. The largest covers are kept.
  private static let mostCovers = 6, mostClips = 12

  /// Whether the covers so far hide the common part of some areas.
  func hides(_ areas: [Area]) -> Bool {
    covers.contains { $0.allSatisfy { $0.contains(commonPartOf: areas) } }
  }

  mutating func visible(_ node: Node, inside outer: Affine, clips: [Area]) -> Node? {
    // A backdrop spreads what lies behind it, perhaps out from under a cover.
    defer { if node.readsBackdrop { covers = [] } }
    guard let map = node.placement.affine(inside: outer), clips.count <= Self.mostClips else {
      return node
    }
    switch node.content {
    case .box(let box) where box.color.alpha >= 1: addCover(Area(box.shape, map), clips: clips)
    case .fill(let fill) where fill.color.alpha >= 1:
      addCover(Area(fill.contour.shape, map), clips: clips)
    case .image(let image):
      let own = Area(RoundedRect(image.edges), map)
      if hides([own] + clips) { return nil }
      if image.isOpaque { addCover(own, clips: clips) }
    case .group(let group) where group.hasImages:
      return visibleChildren(of: group, by: map, clips: clips).map(node.replacingChildren) ?? node
    default: break
    }
    return node
  }

  /// Gives nil if the group stays as it is.
  private mutating func visibleChildren(of group: Group, by map: Affine, clips: [Area]) -> [Node]? {
    let outside = covers
    // A shadow or a blur shows paint where neither the covers nor the clips around it reach.
    let movesPaint = group.effects.contains { $0.movesPaint }
    if movesPaint { covers = [] }
    let inner = (movesPaint ? [] : clips) + (group.clip.map { [Area($0.shape, map)] } ?? [])
    var children: [Node] = []
    var isChanged = false
    for node in group.children.reversed() {
      let child = visible(node, inside: map, clips: inner)
      isChanged = isChanged || child == nil || child?.group !== node.group
      if let child { children.append(child) }
    }
    let mayBeErased = !group.effects.isEmpty && group.clip == nil && group.childrenMeetBackdrop
    if movesPaint || mayBeErased || !group.effects.allSatisfy(\.keepsOpaque) { covers = outside }
    return isChanged ? children.reversed() : nil
  }

  private mutating func addCover(_ area: Area, clips: [Area]) {
    let place = covers.partitionPoint { $0[0].size >= area.size }
    guard place < Self.mostCovers else { return }
    covers.insert([area] + clips, at: place)
    if covers.count > Self.mostCovers { covers.removeLast() }
  }
}

extension PlacedImage {
  /// A later frame of an animated image may clear a part of it.
  fileprivate var isOpaque: Bool {
    file.isOpaque && style.alpha >= 1 && style.tint?.alpha ?? 1 >= 1 && slices == nil
      && (cue == nil || cue?.player != nil)
  }
}
