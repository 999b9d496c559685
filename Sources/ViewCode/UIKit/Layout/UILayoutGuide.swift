import ViewTree

@MainActor @preconcurrency open class UILayoutGuide: NSObject {
  enum Kind { case free, safeArea, margins, content, frame }

  open weak var owningView: UIView?
  open var identifier = ""
  var kind = Kind.free
  /// What the solver found for a free guide.
  var box = Rect.zero

  public override init() {}

  open var layoutFrame: CGRect {
    guard let view = owningView else { return .zero }
    return switch kind {
    case .free: CGRect(box)
    case .safeArea: view.bounds.inset(by: view.safeAreaInsets)
    case .margins: view.bounds.inset(by: view.layoutMargins)
    case .content: CGRect(origin: .zero, size: (view as? UIScrollView)?.contentSize ?? .zero)
    case .frame: view.bounds
    }
  }
}
