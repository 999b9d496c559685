import ViewTree

/// Nodes that are painted in order, under some effects.
package final class Group: Sendable {
  package let children: [Node]
  /// First applied first. Those that isolate come last.
  package let effects: [any Effect]
  /// Whether the group is painted on a layer of its own, which is then laid on what is behind it.
  package let isIsolated: Bool
  /// Whether the group, or a descendant that nothing isolates, blends with what was painted before
  /// it.
  package let meetsBackdrop: Bool
  /// Whether the group or any descendant filters what was painted before it.
  package let readsBackdrop: Bool
  /// Whether an effect blurs, which it can only do along the axes of the canvas.
  package let blurs: Bool
  package let hasImages: Bool
  /// Whether a child blends with those under it.
  package let childrenMeetBackdrop: Bool
  private let childrenExtent: Rect
  private let childrenReadBackdrop: Bool

  init(_ children: [Node], effects: [any Effect], visible: Rect) {
    self.children = children
    self.effects = effects
    isIsolated = effects.contains { $0.isolates }
    childrenMeetBackdrop = children.indices.contains { children[$0].group?.meetsBackdrop == true }
    let encloses = effects.contains { $0.enclosesBlends }
    meetsBackdrop = encloses ? effects.contains { $0.meetsBackdrop } : childrenMeetBackdrop
    childrenReadBackdrop = children.indices.contains { children[$0].readsBackdrop }
    readsBackdrop =
      childrenReadBackdrop
      || effects.contains { $0.readsBackdrop || $0.stencil?.readsBackdrop == true }
    blurs = effects.contains { $0.blurs }
    childrenExtent = children.extent.intersection(visible)
    hasImages = children.indices.contains { children[$0].hasImages }
  }

  /// Whether an effect repeats the group's edges, which then have to lie along the canvas's axes.
  package var repeatsEdges: Bool { effects.contains { ($0 as? Filters)?.repeatsEdges == true } }

  /// The outline that the group is cut to. A clip is always a group's only effect.
  package var clip: Contour? { effects.first?.clip }

  /// All that the group paints, once the first `count` effects are applied.
  package func extent(after count: Int) -> Rect {
    effects.prefix(count).reduce(childrenExtent) { $1.extent(around: $0) }
  }

  /// What the effect at an index is applied to.
  package func input(of index: Int) -> EffectInput {
    EffectInput(
      extent: extent(after: index), meetsBackdrop: childrenMeetBackdrop,
      readsBackdrop: childrenReadBackdrop)
  }
}
