import Hosting

/// An open block of `UIView.animate`. Each change in it takes effect at once, and adds an animation from
/// the old value to its layer.
@MainActor final class ViewAnimation {
  /// The innermost is last. Nil stands for `performWithoutAnimation`.
  static var open: [ViewAnimation?] = []
  static var isEnabled = true
  static var current: ViewAnimation? { isEnabled ? open.last ?? nil : nil }

  let duration, delay: TimeInterval
  let options: UIView.AnimationOptions
  var spring: (dampingRatio: CGFloat, velocity: CGFloat)?
  lazy var curve = options.curve
  private var added: [(layer: CALayer, animation: CABasicAnimation)] = []
  private var addedByKey: [[AnyHashable]: CABasicAnimation] = [:]

  init(duration: TimeInterval, delay: TimeInterval = 0, options: UIView.AnimationOptions = []) {
    (self.duration, self.delay, self.options) = (duration, delay, options)
  }

  /// The animations end only if the program lets the main queue run for that long.
  func run(_ changes: () -> Void, completion: ((Bool) -> Void)?) {
    Self.open.append(self)
    changes()
    Self.open.removeLast()
    guard !options.contains(.repeat) || added.isEmpty else { return }
    later(by: Self.isEnabled ? delay + duration : 0) { [added] in
      for (layer, animation) in added { layer.animations.removeAll { $0.animation === animation } }
      completion?(true)
    }
  }

  func add(_ key: String, of layer: CALayer, from old: Any, to new: Any) {
    guard duration > 0 else { return }
    if let known = addedByKey[[ObjectIdentifier(layer), key]] { return known.toValue = new }
    let animation = spring.map(springAnimation) ?? CABasicAnimation()
    (animation.keyPath, animation.fromValue, animation.toValue) = (key, old, new)
    (animation.duration, animation.beginTime, animation.fillMode) = (duration, delay, .backwards)
    if spring == nil { animation.timingFunction = curve }
    (animation.repeatCount, animation.autoreverses) = (
      options.contains(.repeat) ? .infinity : 0, options.contains(.autoreverse)
    )
    // One that waits lies under those that play before it.
    if delay <= 0 { layer.removeAnimation(forKey: key) }
    let isTaken = layer.animation(forKey: key) != nil
    layer.animations.insert(
      (isTaken ? "\(key)-\(layer.animations.count)" : key, animation),
      at: isTaken ? 0 : layer.animations.count)
    added.append((layer, animation))
    addedByKey[[ObjectIdentifier(layer), key]] = animation
  }

  /// UIKit makes the spring come within a thousandth of its end in the duration.
  private func springAnimation(dampingRatio: CGFloat, velocity: CGFloat) -> CABasicAnimation {
    let ratio = dampingRatio.clamped(to: 0.01...1)
    let frequency =
      (ratio < 0.99 ? log(1000 * ratio / sqrt(1 - ratio * ratio)) / ratio : 9.23341) / duration
    let animation = CASpringAnimation()
    (animation.stiffness, animation.damping, animation.initialVelocity) = (
      frequency * frequency, 2 * ratio * frequency, velocity
    )
    return animation
  }
}
