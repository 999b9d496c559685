import UIKit
import ViewTree

/// Turns a layer and all that it holds into a view of a scene, through Apple's public API alone.
struct LayerWalk {
  let keepsAnimations: Bool
  /// Whether each view's id has its class, for messages.
  var namesClasses = false
  var assets: [String: Data] = [:]
  private var uses: [String: Int] = [:]
  private let limits = Limits()

  init(keepsAnimations: Bool) { self.keepsAnimations = keepsAnimations }

  /// The layer with its top left corner at the origin.
  mutating func root(_ layer: CALayer) throws -> View {
    var view = try view(of: layer, in: LayerClock(above: layer), depth: 1)
    (view.transform, view.zPosition, view.center) = (.identity, 0, view.anchorOffset)
    return view
  }

  private mutating func view(of layer: CALayer, in outer: LayerClock, depth: Int) throws -> View {
    try limits.check(views: 0, depth: depth)
    var view = View(geometryOf: layer)
    view.takeLook(of: layer)
    var sublayers = layer.sublayers ?? []
    // A label or an image view is read as what it is, and not as the pixels that it has drawn.
    let owner = (layer.delegate as? UIView).map { owner in
      MainActor.assumeIsolated { ViewFacts(of: owner) }
    }
    let facts = owner?.layer == ObjectIdentifier(layer) ? owner : nil
    facts?.apply(to: &view, assets: &assets)
    if let content = facts?.onlySublayer { sublayers.removeAll { ObjectIdentifier($0) != content } }
    if facts?.hasOwnContents != true { try addContents(of: layer, to: &view) }
    view.id = id(
      for: facts?.identifier ?? layer.name,
      className: namesClasses ? facts?.className ?? "\(type(of: layer))" : nil)

    let clock = LayerClock(of: layer, in: outer)
    view.mask = try layer.mask.map { try self.view(of: $0, in: clock, depth: depth + 1) }
    view.subviews = try sublayers.map { try self.view(of: $0, in: clock, depth: depth + 1) }
    if let replicator = layer as? CAReplicatorLayer {
      view.subviews = try copies(of: view.subviews, by: replicator)
    }
    if !layer.isHidden, let parts = try Platform.parts(of: layer) {
      view.subviews.insert(parts.withoutIDs, at: 0)
    }
    if keepsAnimations { try view.takeAnimations(of: layer, on: clock) }
    return view
  }

  /// An identifier that is taken is left out, unless a message needs it.
  private mutating func id(for identifier: String?, className: String?) -> String? {
    let name = [className, identifier].compactMap { $0 }.joined(separator: " ")
    guard !name.isEmpty else { return nil }
    uses[name, default: 0] += 1
    return uses[name] == 1 ? name : className.map { _ in "\(name) #\(uses[name] ?? 0)" }
  }

  /// Each copy is transformed once more than the one before it, about the layer's anchor point.
  private func copies(of sublayers: [View], by layer: CAReplicatorLayer) throws -> [View] {
    try limits.check(views: layer.instanceCount, depth: 1)
    var (transform, copy) = (CATransform3DIdentity, View(subviews: sublayers))
    (copy.bounds, copy.anchorPoint) = (Rect(layer.bounds), Point(layer.anchorPoint))
    copy.center = copy.bounds.origin + copy.anchorOffset
    return (0..<max(0, layer.instanceCount)).map { index in
      var own = index == 0 ? copy : copy.withoutIDs.delayed(by: Double(index) * layer.instanceDelay)
      (own.transform, own.alpha) = (
        Transform(transform), Double(fraction: 1 + Float(index) * layer.instanceAlphaOffset)
      )
      transform = CATransform3DConcat(transform, layer.instanceTransform)
      return own
    }
  }

  private mutating func addContents(of layer: CALayer, to view: inout View) throws {
    if let shape = layer as? CAShapeLayer { view.shape = Shape(shape) }
    if let gradient = layer as? CAGradientLayer { view.gradient = Gradient(gradient) }
    if let text = layer as? CATextLayer {
      view.text = layer.bounds.isEmpty ? nil : Text(text, assets: &assets)
      return
    }
    layer.displayIfNeeded()
    guard layer.contents != nil else { return }
    guard let picture = Platform.cgImage(layer.contents) else {
      return Platform.addDrawing(of: layer, to: &view, assets: &assets)
    }
    guard var image = Platform.image(UIImage(cgImage: picture), assets: &assets),
      !layer.contentsRect.isEmpty
    else { return }
    image.contentMode = ContentMode(gravity: layer.contentsGravity)
    image.scale = layer.contentsScale > 0 ? Double(layer.contentsScale) : 1
    (image.contentsRect, image.contentsCenter) = (
      Rect(layer.contentsRect), Rect(layer.contentsCenter)
    )
    view.show(image, of: layer)
  }
}

extension View {
  fileprivate init(geometryOf layer: CALayer) {
    self.init()
    (bounds, center, anchorPoint) = (
      Rect(layer.bounds), Point(layer.position), Point(layer.anchorPoint)
    )
    (transform, zPosition, isDoubleSided) = (
      Transform(layer.transform), Double(layer.zPosition), layer.isDoubleSided
    )
    if !CATransform3DIsIdentity(layer.sublayerTransform) {
      sublayerTransform = Transform(layer.sublayerTransform)
    }
    // Core Animation draws nothing under a transform that is not finite.
    isHidden = layer.isHidden || !transform.numbers.allSatisfy(\.isFinite)
    if isHidden, !layer.isHidden { transform = .identity }
  }

  fileprivate mutating func takeLook(of layer: CALayer) {
    backgroundColor = layer.backgroundColor.map(Color.init) ?? .clear
    (borderWidth, borderColor) = (
      layer.borderWidth.asLength, layer.borderColor.map(Color.init) ?? .clear
    )
    (cornerRadius, cornerCurve) = (
      layer.cornerRadius.asLength, layer.cornerCurve == .continuous ? .continuous : .circular
    )
    maskedCorners = Corners(rawValue: UInt8(layer.maskedCorners.rawValue & 15))
    (alpha, clipsToBounds) = (Double(fraction: layer.opacity), layer.masksToBounds)
    if let name = layer.compositingFilter as? String {
      blendMode = BlendMode(filterName: name) ?? .normal
    }
    guard let color = layer.shadowColor, layer.shadowOpacity > 0 || layer.animationKeys() != nil
    else { return }
    shadow = Shadow(
      color: Color(color), opacity: Double(fraction: layer.shadowOpacity),
      radius: layer.shadowRadius.asLength,
      offset: Point(x: layer.shadowOffset.width, y: layer.shadowOffset.height),
      path: layer.shadowPath.map { Path($0).applying(Affine(translation: -bounds.origin)) })
  }

  /// A layer may be drawn many times in one picture, and ids are unique.
  var withoutIDs: View {
    var view = self
    (view.id, view.mask, view.subviews, view.layout) = (
      nil, mask?.withoutIDs, subviews.map(\.withoutIDs), nil
    )
    return view
  }

  fileprivate func delayed(by seconds: Double) -> View {
    var view = self
    for index in animations.indices { view.animations[index].beginTime += seconds }
    view.subviews = subviews.map { $0.delayed(by: seconds) }
    return view
  }

  /// An image that has no room to show in is left out, since that is no mistake in view code.
  mutating func show(_ shown: Image, of layer: CALayer) {
    guard
      !bounds.isEmpty
        || !(shown.contentMode.staysInBounds || shown.contentMode == .scaleAspectFill
          || clipsToBounds)
    else { return }
    image = shown
    if layer.magnificationFilter == .nearest { image?.magnificationFilter = .nearest }
  }
}

extension ContentMode {
  /// A gravity's top and bottom are as they look with y pointing up.
  fileprivate init(gravity: CALayerContentsGravity) {
    let modes: [CALayerContentsGravity: ContentMode] = [
      .resizeAspect: .scaleAspectFit, .resizeAspectFill: .scaleAspectFill, .center: .center,
      .left: .left, .right: .right,
      .top: .bottom, .bottom: .top, .topLeft: .bottomLeft, .topRight: .bottomRight,
      .bottomLeft: .topLeft, .bottomRight: .topRight,
    ]
    self = modes[gravity] ?? .scaleToFill
  }
}
