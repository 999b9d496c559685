import Typesetting
import ViewTree

/// One thing to draw, with every UIKit rule settled. A node never changes, so threads and frames
/// share it.
package struct Node: Sendable {
  /// What a node draws.
  package enum Content: Sendable {
    case box(Box)
    indirect case fill(Fill)
    indirect case image(PlacedImage)
    /// The clip is set only where it cuts something.
    indirect case glyphs(TextMarks, clip: Rect?)
    indirect case shapes(Drawing)
    /// What the nearest `Backdrop` has taken, within an outline.
    indirect case backdrop(Contour)
    case group(Group)
  }

  package let content: Content
  /// How its coordinates lie in its parent's.
  package let placement: Placement
  package let extent: Rect
  /// The box around `extent` in its parent's coordinates.
  package let frame: Rect

  /// The group that the node is, if it is one.
  package var group: Group? {
    if case .group(let group) = content { group } else { nil }
  }

  /// Whether anything in it filters what was painted before it.
  package var readsBackdrop: Bool { group?.readsBackdrop == true }

  package var hasImages: Bool {
    if case .image = content { true } else { group?.hasImages == true }
  }

  /// The same group in the same place, with other children that paint no more.
  package func replacingChildren(with children: [Node]) -> Node {
    let group = Group(children, effects: group?.effects ?? [], visible: .everything)
    return Node(content: .group(group), placement: placement, extent: extent, frame: frame)
  }
}

extension Node {
  package init(_ content: Content) {
    let extent = content.extent
    self.init(content: content, placement: .inPlace, extent: extent, frame: extent)
  }

  /// A group, in its parent's coordinates. Nil if it paints nothing.
  ///
  /// `visible` is what can be seen of the children, inside all of the effects.
  package init?(_ children: [Node], effects: [any Effect], visible: Rect) {
    if effects.isEmpty, children.count == 1, case .inPlace = children[0].placement {
      self = children[0]
      return
    }
    self.init(.group(Group(children, effects: effects, visible: visible)))
    if extent.isEmpty { return nil }
  }

  /// The same content in coordinates of its own, as far as it can be seen. Nil if none of it can.
  @inline(__always)
  package func placed(_ placement: Placement, through viewport: Viewport, inside outer: Viewport)
    -> Node?
  {
    let shown = extent.intersection(viewport.visible)
    guard !shown.isEmpty else { return nil }
    let frame = placement.box(around: shown, within: outer.visible)
    return Node(content: content, placement: placement, extent: shown, frame: frame)
  }
}

extension Node.Content {
  fileprivate var extent: Rect {
    switch self {
    case .box(let box): box.shape.rect
    case .fill(let fill): fill.contour.shape.rect
    case .image(let image): image.edges
    case .glyphs(let marks, let clip): clip ?? marks.extent
    case .shapes(let drawing): drawing.extent
    case .backdrop(let contour): contour.shape.rect
    case .group(let group): group.extent(after: group.effects.count)
    }
  }
}

extension [Node] {
  /// The box around all of their frames.
  package var extent: Rect { indices.reduce(.zero) { $0.union(self[$1].frame) } }
}
