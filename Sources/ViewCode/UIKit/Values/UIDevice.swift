@MainActor @preconcurrency open class UIDevice: NSObject {
  public static let current = UIDevice()

  open var userInterfaceIdiom: UIUserInterfaceIdiom {
    UITraitCollection.ofScreen.userInterfaceIdiom
  }
}
