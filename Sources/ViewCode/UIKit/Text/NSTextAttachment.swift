open class NSTextAttachment: NSObject {
  open var image: UIImage?
  /// Where the image lies, with y pointing up from the baseline. Without a size, it has its own.
  open var bounds = CGRect.zero

  public override init() {}

  public convenience init(image: UIImage) {
    self.init()
    self.image = image
  }
}
