import UIKit
import ViewTree

extension View {
  /// Throws for an animation that a scene cannot play.
  mutating func takeAnimations(of layer: CALayer, on clock: LayerClock) throws {
    if let own = clock.timing { timing = own }
    for key in layer.animationKeys() ?? [] {
      guard let given = layer.animation(forKey: key) else { continue }
      do {
        var animation = try Animation(given)
        animation.beginTime = clock.sceneTime(animation.beginTime)
        animations.append(animation)
      } catch {
        throw RenderError(
          .scene, "the animation \(key.quoted) of a \(type(of: layer)) cannot be captured: \(error)"
        )
      }
    }
  }
}

extension View.Animation {
  fileprivate init(_ given: CAAnimation) throws {
    if let group = given as? CAAnimationGroup {
      self.init(animations: try (group.animations ?? []).map(Self.init))
    } else if let property = given as? CAPropertyAnimation, let keyPath = property.keyPath {
      self.init(keyPath: keyPath)
      (isAdditive, isCumulative) = (property.isAdditive, property.isCumulative)
      try takeValues(of: property, like: AnimatedKey(keyPath).sample)
    } else {
      throw RenderError(.scene, "it has no key path")
    }
    (beginTime, duration, speed, timeOffset) = (
      given.beginTime, max(0, given.duration), Double(given.speed), given.timeOffset
    )
    repeatCount = Double(count: given.repeatCount)
    (repeatDuration, autoreverses) = (max(0, given.repeatDuration), given.autoreverses)
    (fillMode, isRemovedOnCompletion) = (
      FillMode(rawValue: given.fillMode.rawValue) ?? .removed, given.isRemovedOnCompletion
    )
    timingFunction = given.timingFunction.map(TimingFunction.init) ?? .linear
  }

  private mutating func takeValues(of given: CAPropertyAnimation, like sample: Animated) throws {
    func value(_ any: Any) throws -> Value { Value(try Animated(any, like: sample)) }
    if let basic = given as? CABasicAnimation {
      (fromValue, toValue, byValue) = try (
        basic.fromValue.map(value), basic.toValue.map(value), basic.byValue.map(value)
      )
    }
    if let own = given as? CASpringAnimation {
      spring = Spring(
        mass: own.mass, stiffness: own.stiffness, damping: own.damping,
        initialVelocity: own.initialVelocity)
    }
    guard let keyframes = given as? CAKeyframeAnimation else { return }
    path = keyframes.path.map(Path.init)
    values = path == nil ? try (keyframes.values ?? []).map(value) : []
    keyTimes = (keyframes.keyTimes ?? []).map { $0.doubleValue.clamped(to: 0...1) }
    timingFunctions = (keyframes.timingFunctions ?? []).map(TimingFunction.init)
    calculationMode = CalculationMode(rawValue: keyframes.calculationMode.rawValue) ?? .linear
    rotationMode = keyframes.rotationMode.flatMap { RotationMode(rawValue: $0.rawValue) }
  }
}

extension View.Animation.TimingFunction {
  fileprivate init(_ function: CAMediaTimingFunction) {
    let numbers = [1, 2].flatMap { index -> [Double] in
      var point: [Float] = [0, 0]
      function.getControlPoint(at: index, values: &point)
      return point.map { Double($0).rounded(places: 6) }
    }
    self.init(
      controlPoints: numbers[0].clamped(to: 0...1), numbers[1], numbers[2].clamped(to: 0...1),
      numbers[3])
  }
}

extension Animated {
  /// Reads a value of the type that its key takes. Swift boxes a struct as it is, or in an `NSValue`.
  fileprivate init(_ any: Any, like sample: Animated) throws {
    let boxed = any is NSNumber ? nil : any as? NSValue
    let kind = boxed.map { String(cString: $0.objCType) } ?? ""
    let size = any as? CGSize ?? (kind.hasPrefix("{CGSize") ? boxed?.cgSizeValue : nil)
    let point =
      any as? CGPoint
      ?? (kind.hasPrefix("{CGPoint")
        ? boxed?.cgPointValue : size.map { CGPoint(x: $0.width, y: $0.height) })
    let read: Animated? =
      switch sample {
      case .number: Double(any: any).map(Animated.number)
      case .flag: Double(any: any).map { .flag($0 != 0) }
      case .point: point.map { .point(Point($0)) }
      case .size: size.map { .size(Size(width: $0.width, height: $0.height)) }
      case .rect:
        (any as? CGRect ?? (kind.hasPrefix("{CGRect") ? boxed?.cgRectValue : nil)).map {
          .rect(Rect($0))
        }
      case .color: Platform.cgColor(any).map { .color(Color($0)) }
      case .path: Platform.cgPath(any).map { .path(Path($0)) }
      case .transform:
        (any as? CATransform3D ?? boxed?.caTransform3DValue).map { .transform(Transform($0)) }
      case .list(let items):
        try (any as? [Any]).map {
          .list(try $0.map { try Animated($0, like: items.first ?? .number(0)) })
        }
      case .insets: nil
      }
    guard let read else { throw RenderError(.scene, "its key path takes no \(type(of: any))") }
    self = read
  }
}
