import ViewTree

/// How a node's plane lies in its parent's.
package enum Placement: Equatable, Sendable {
  /// The node is a part of its parent's view, and shares its coordinates.
  case inPlace
  case affine(Affine)
  indirect case projected(Projection)

  package init(_ transform: Transform) {
    if transform.isAffine {
      self = .affine(transform.affine)
    } else {
      let projection = Projection(flattening: transform)
      self = projection.affine.map(Placement.affine) ?? .projected(projection)
    }
  }

  /// The map from the node's coordinates, given its parent's. Nil under perspective.
  package func affine(inside outer: Affine) -> Affine? {
    switch self {
    case .inPlace: outer
    case .affine(let map): map.then(outer)
    case .projected: nil
    }
  }

  /// The map to the parent's coordinates.
  package var projection: Projection {
    if case .projected(let projection) = self { return projection }
    return Projection(affine(inside: .identity) ?? .identity)
  }

  func box(around rect: Rect, within window: Rect) -> Rect {
    switch self {
    case .inPlace: rect
    case .affine(let map): map.apply(to: rect)
    case .projected(let projection): projection.apply(to: rect, within: window)
    }
  }
}
