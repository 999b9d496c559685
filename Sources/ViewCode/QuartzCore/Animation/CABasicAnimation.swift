open class CABasicAnimation: CAPropertyAnimation {
  open var fromValue: Any?
  open var toValue: Any?
  open var byValue: Any?

  open override func copy() -> Any { copy(into: CABasicAnimation()) }

  override func copy<Other: CAAnimation>(into other: Other) -> Other {
    if let twin = other as? CABasicAnimation {
      (twin.fromValue, twin.toValue, twin.byValue) = (fromValue, toValue, byValue)
    }
    return super.copy(into: other)
  }
}
