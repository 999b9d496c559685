import Hosting

/// The screen of `UIHost.device`.
@MainActor @preconcurrency open class UIScreen: NSObject, UITraitEnvironment {
  public static let main = UIScreen()

  open var bounds: CGRect { CGRect(origin: .zero, size: CGSize(Host.settings.device.size)) }
  open var scale: CGFloat { Host.scale }
  open var nativeScale: CGFloat { scale }
  open var traitCollection: UITraitCollection { .ofScreen }

  open var nativeBounds: CGRect {
    CGRect(
      x: 0, y: 0, width: scale * min(bounds.width, bounds.height),
      height: scale * max(bounds.width, bounds.height))
  }

  open func traitCollectionDidChange(_ previousTraitCollection: UITraitCollection?) {}
}
