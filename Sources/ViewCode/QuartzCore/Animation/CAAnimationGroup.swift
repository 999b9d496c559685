open class CAAnimationGroup: CAAnimation {
  open var animations: [CAAnimation]?

  open override func copy() -> Any {
    let twin = copy(into: CAAnimationGroup())
    twin.animations = animations?.compactMap { $0.copy() as? CAAnimation }
    return twin
  }
}
