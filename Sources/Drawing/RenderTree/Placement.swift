import ViewTree

/// How a node's plane lies in its parent's.
package enum Placement: Sendable {
  /// The node is a part of its parent's view, and shares its coordinates.
  case inPlace
  case affine(Affine)
  indirect case projected(Projection)

  /// Flattens a view's transform.
  package init(_ transform: Transform) {
    if transform.isAffine {
      self = .affine(transform.affine)
    } else {
      let projection = Projection(flattening: transform)
      self = projection.affine.map(Placement.affine) ?? .projected(projection)
    }
  }

  func box(around rect: Rect, within window: Rect) -> Rect {
    switch self {
    case .inPlace: rect
    case .affine(let map): map.apply(to: rect)
    case .projected(let projection): projection.apply(to: rect, within: window)
    }
  }
}
