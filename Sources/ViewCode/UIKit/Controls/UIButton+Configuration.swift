import Likenesses
import ViewTree

public struct NSDirectionalRectEdge: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let top = Self(rawValue: 1), leading = Self(rawValue: 2),
    bottom = Self(rawValue: 4), trailing = Self(rawValue: 8)
  public static let all = Self(rawValue: 15)
}

public struct UIBackgroundConfiguration: Sendable {
  public var backgroundColor, strokeColor: UIColor?
  public var strokeWidth: CGFloat = 0
  public var cornerRadius: CGFloat {
    get { statedRadius ?? 6 }
    set { statedRadius = newValue }
  }
  var statedRadius: CGFloat?

  public static func clear() -> Self { Self() }
}

extension UIButton {
  public struct Configuration: Sendable {
    public enum Size: Int, Sendable { case medium, small, mini, large }
    public enum CornerStyle: Int, Sendable { case dynamic, fixed, small, medium, large, capsule }

    public var title, subtitle: String?
    public var image: UIImage?
    public var baseBackgroundColor, baseForegroundColor: UIColor?
    public var background = UIBackgroundConfiguration()
    public var buttonSize = Size.medium
    public var cornerStyle = CornerStyle.dynamic
    public var imagePlacement = NSDirectionalRectEdge.leading
    public var imagePadding: CGFloat = 0
    let style: String
    /// A nib can state it.
    var font: UIFont?
    private var statedInsets: NSDirectionalEdgeInsets?

    public var contentInsets: NSDirectionalEdgeInsets {
      get {
        let usual = likeness(isEnabled: true, tint: .clear).insets
        return statedInsets
          ?? NSDirectionalEdgeInsets(
            top: usual.top, leading: usual.left, bottom: usual.bottom, trailing: usual.right)
      }
      set { statedInsets = newValue }
    }

    init(style: String) { self.style = style }

    public static func plain() -> Self { Self(style: "plain") }
    public static func gray() -> Self { Self(style: "gray") }
    public static func tinted() -> Self { Self(style: "tinted") }
    public static func filled() -> Self { Self(style: "filled") }
    public static func borderless() -> Self { plain() }
    public static func bordered() -> Self { gray() }
    public static func borderedTinted() -> Self { tinted() }
    public static func borderedProminent() -> Self { filled() }

    func likeness(isEnabled: Bool, tint: Color) -> ButtonLikeness {
      var look = ButtonLikeness(style: style, isEnabled: isEnabled, tint: tint)
      (look.size, look.cornerStyle, look.cornerRadius) = (
        "\(buttonSize)", "\(cornerStyle)", background.statedRadius?.native
      )
      (look.baseBackground, look.baseForeground) = (
        baseBackgroundColor?.value, baseForegroundColor?.value
      )
      (look.background, look.strokeColor, look.strokeWidth) = (
        background.backgroundColor?.value, background.strokeColor?.value, background.strokeWidth
      )
      return look
    }
  }

  var configured: ButtonLikeness? {
    configuration?.likeness(isEnabled: isEnabled, tint: tintColor.value)
  }

  var configuredTitle: NSAttributedString? {
    guard let configured, let currentTitle else { return nil }
    let title = NSMutableAttributedString(
      string: currentTitle, attributes: [.font: configuration?.font ?? UIFont(configured.font)])
    if let subtitle = configuration?.subtitle {
      title.append(
        NSAttributedString(
          string: "\n" + subtitle, attributes: [.font: UIFont(ButtonLikeness.subtitleFont)]))
    }
    return title
  }
}
