open class CAPropertyAnimation: CAAnimation {
  open var keyPath: String?
  open var isAdditive = false
  open var isCumulative = false

  public convenience init(keyPath path: String?) {
    self.init()
    keyPath = path
  }

  override func copy<Other: CAAnimation>(into other: Other) -> Other {
    if let twin = other as? CAPropertyAnimation {
      (twin.keyPath, twin.isAdditive, twin.isCumulative) = (keyPath, isAdditive, isCumulative)
    }
    return super.copy(into: other)
  }
}
