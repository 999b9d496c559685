import Importing

/// Its controllers are made one at a time: no segue is followed.
@MainActor @preconcurrency open class UIStoryboard: NSObject {
  private let name: String
  private let bundle: Bundle?

  public init(name: String, bundle: Bundle?) {
    (self.name, self.bundle) = (name + ".storyboard", bundle)
  }

  open func instantiateInitialViewController() -> UIViewController? { controller(named: nil) }
  open func instantiateViewController(withIdentifier identifier: String) -> UIViewController {
    controller(named: identifier) ?? UIViewController()
  }

  /// The view waits until it is asked for, and the file is then read again.
  private func controller(named identifier: String?) -> UIViewController? {
    let made = InterfaceFile.lendObjects(in: name, of: identifier, bundle: bundle) {
      $0.first(where: \.isController).flatMap(NibLoader.controller)
    }
    guard let controller = made ?? nil else { return nil }
    controller.storyboard = self
    controller.loadStoredView = { [unowned controller, name, bundle] in
      _ = InterfaceFile.lendObjects(in: name, of: identifier, bundle: bundle) {
        _ = NibLoader(owner: controller).load($0)
        guard let view = controller.viewIfLoaded, view.look.tint == nil else { return }
        view.tintColor = $0.first?.globalTint.map(UIColor.init(following:))
      }
    }
    controller.awakeFromNib()
    return controller
  }
}
