import Pixels
import RenderTree
import ViewTree

/// Finds where two planned trees paint differently.
struct Comparison {
  /// The textures that the images of each tree point to.
  let old, new: [Texture]

  /// A box in the parent's coordinates. It is empty if they paint the same.
  func damage(from before: ArraySlice<Node>, to after: ArraySlice<Node>) -> Rect {
    guard before.count == after.count else {
      return (before + after).reduce(.zero) { $0.union($1.frame) }
    }
    return zip(before, after).reduce(.zero) { $0.union(damage(from: $1.0, to: $1.1)) }
  }

  private func damage(from before: Node, to after: Node) -> Rect {
    let whole = before.frame.union(after.frame)
    guard before.placement == after.placement, before.extent == after.extent else { return whole }
    guard let first = before.group, let second = after.group else {
      return isSame(before.content, after.content) ? .zero : whole
    }
    if first === second { return .zero }
    guard first.effects.elementsEqual(second.effects, by: isSame) else { return whole }
    let inside = damage(from: first.children[...], to: second.children[...])
    if inside.isEmpty { return .zero }
    guard let map = after.placement.affine(inside: .identity), first.keepsChangesInPlace,
      second.keepsChangesInPlace
    else { return whole }
    return map.apply(to: inside)
  }

  private func isSame(_ before: any Effect, _ after: any Effect) -> Bool {
    let stencils = [before, after].map { $0.stencil.map { [$0] } ?? [] }
    return before.matches(after) && damage(from: stencils[0][...], to: stencils[1][...]).isEmpty
  }

  private func isSame(_ before: Node.Content, _ after: Node.Content) -> Bool {
    switch (before, after) {
    case (.box(let a), .box(let b)): a == b
    case (.fill(let a), .fill(let b)): a == b
    case (.image(let a), .image(let b)): a == b && old[a.index] === new[b.index]
    case (.glyphs(let a, let cut), .glyphs(let b, let other)):
      a.identity === b.identity && cut == other
    case (.shapes(let a), .shapes(let b)): a == b
    case (.backdrop(let a), .backdrop(let b)): a == b
    default: false
    }
  }
}

extension Group {
  /// Whether a change to a child shows only where that child paints.
  fileprivate var keepsChangesInPlace: Bool {
    !readsBackdrop && effects.allSatisfy(\.onlyScalesAlpha)
  }
}
