/// The pictures of an image set for the light and the dark appearance.
open class UIImageAsset: NSObject {
  private let variants: [UIImage]

  init(_ variants: [UIImage]) { self.variants = variants }

  open func image(with traitCollection: UITraitCollection) -> UIImage {
    variants[traitCollection.appearance == .dark ? 1 : 0]
  }
}
