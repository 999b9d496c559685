import ViewTree

extension CALayer {
  /// The layer, and those around it from the nearest out.
  package var ancestry: [CALayer] { Array(sequence(first: self, next: \.superlayer)) }

  public func convert(_ point: CGPoint, to layer: CALayer?) -> CGPoint {
    Self.convert(point, from: self, to: layer)
  }
  public func convert(_ point: CGPoint, from layer: CALayer?) -> CGPoint {
    Self.convert(point, from: layer, to: self)
  }
  public func convert(_ rect: CGRect, to layer: CALayer?) -> CGRect {
    Self.convert(rect, from: self, to: layer)
  }
  public func convert(_ rect: CGRect, from layer: CALayer?) -> CGRect {
    Self.convert(rect, from: layer, to: self)
  }

  /// The map from the bounds' coordinates to those of a superlayer's bounds.
  func toSuperlayer(in parent: CALayer?) -> Projection {
    var space = parent?.geometry.subviewSpace ?? SubviewSpace()
    let scroll = space.scroll
    if parent?.mask === self { space.sublayerTransform = nil }
    return Projection(Affine(translation: -bounds.origin.value)).then(
      Projection(flattening: geometry.placement(in: space))
    )
    .then(Affine(translation: scroll))
  }

  /// A view of the engine's that lies as the layer does.
  private var geometry: View {
    var view = View()
    (view.bounds, view.center, view.anchorPoint) = (bounds.value, position.value, anchorPoint.value)
    (view.transform, view.zPosition) = (transform.value, zPosition)
    if !CATransform3DIsIdentity(sublayerTransform) {
      view.sublayerTransform = sublayerTransform.value
    }
    return view
  }

  /// The way leads through the nearest layer that holds both. Nil stands for what holds the root.
  private static func map(from source: CALayer?, to target: CALayer?) -> Projection? {
    var (up, down) = (source?.ancestry ?? [], target?.ancestry ?? [])
    while up.last != nil, up.last === down.last { (up, down) = (up.dropLast(), down.dropLast()) }
    func outwards(_ layers: [CALayer]) -> Projection {
      layers.reduce(Projection(.identity)) { $0.then($1.toSuperlayer(in: $1.superlayer)) }
    }
    return outwards(down).inverse.map(outwards(up).then)
  }

  package static func convert(_ point: CGPoint, from source: CALayer?, to target: CALayer?)
    -> CGPoint
  {
    map(from: source, to: target)?.apply(to: point.value).map(CGPoint.init)
      ?? CGPoint(x: CGFloat.infinity, y: .infinity)
  }

  package static func convert(_ rect: CGRect, from source: CALayer?, to target: CALayer?) -> CGRect
  {
    guard !rect.isNull, let map = map(from: source, to: target) else { return .null }
    return CGRect(Rect(around: rect.value.corners.compactMap(map.apply)))
  }
}
