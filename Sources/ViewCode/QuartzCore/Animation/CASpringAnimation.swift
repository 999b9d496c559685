import Motion
import ViewTree

open class CASpringAnimation: CABasicAnimation {
  open var mass: CGFloat = 1
  open var stiffness: CGFloat = 100
  open var damping: CGFloat = 10
  open var initialVelocity: CGFloat = 0

  public convenience init(perceptualDuration: CFTimeInterval, bounce: CGFloat) {
    self.init()
    let spring = View.Animation.Spring(duration: perceptualDuration, bounce: bounce)
    (stiffness, damping) = (spring.stiffness, spring.damping)
    duration = settlingDuration
  }

  open var settlingDuration: CFTimeInterval {
    View.Animation.Spring(
      mass: mass, stiffness: stiffness, damping: damping, initialVelocity: initialVelocity
    ).settlingDuration
  }

  open override func copy() -> Any {
    let twin = copy(into: CASpringAnimation())
    (twin.mass, twin.stiffness, twin.damping, twin.initialVelocity) = (
      mass, stiffness, damping, initialVelocity
    )
    return twin
  }
}
