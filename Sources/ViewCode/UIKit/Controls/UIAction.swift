public typealias UIActionHandler = @MainActor (UIAction) -> Void

@MainActor @preconcurrency open class UIAction: NSObject {
  open var title: String
  open var image: UIImage?
  open private(set) var sender: Any?
  private let handler: UIActionHandler

  public init(title: String = "", image: UIImage? = nil, handler: @escaping UIActionHandler) {
    (self.title, self.image, self.handler) = (title, image, handler)
  }

  func perform(from control: UIControl) {
    sender = control
    handler(self)
    sender = nil
  }
}
