import Hosting
import Likenesses
import ViewTree

extension UIView {
  /// What a control calls when its look or its size may have changed.
  func contentDidChange() {
    setNeedsDisplay()
    setNeedsLayout()
    invalidateIntrinsicContentSize()
  }

  var likenessLayout: Layout? {
    var view = View(id: "control")
    likeness?.dress(&view)
    return view.layout
  }

  /// A stack of parts is as wide as they need.
  var likenessSize: CGSize? {
    guard let likeness, let layout = likenessLayout, var size = layout.intrinsicContentSize else {
      return nil
    }
    if layout.stack != nil {
      size.width = Host.placed(likeness, in: nil, appearance: .light)?.bounds.width ?? size.width
    }
    return CGSize(size)
  }

  /// The frame that holds the likeness's own size, where it has one.
  var likenessFrameSize: CGSize? {
    guard let own = likenessSize, case let insets = alignmentRectInsets else { return nil }
    return CGSize(
      width: own.width < 0 ? bounds.width : own.width + insets.left + insets.right,
      height: own.height < 0 ? bounds.height : own.height + insets.top + insets.bottom)
  }

  func showLikeness() {
    let isMirrored = effectiveUserInterfaceLayoutDirection == .rightToLeft
    var parts = likeness.flatMap {
      Host.placed(
        $0, in: bounds.size.value, appearance: traitCollection.appearance, isMirrored: isMirrored)
    }
    if (self as? UIControl)?.isEnabled == false, !(self is UIButton || self is UITextField) {
      parts?.alpha /= 2
    }
    parts?.center = bounds.value.center
    layer.parts = parts.map { .success($0) }
  }
}

extension UIColor {
  /// The colour in both appearances.
  var value: Color {
    let both = [UIUserInterfaceStyle.light, .dark].map {
      resolvedColor(with: UITraitCollection(userInterfaceStyle: $0)).cgColor.value
    }
    return Color(light: both[0], dark: both[1])
  }
}
