import Importing
import Likenesses
import ViewTree

extension UIView {
  var builtInContentView: UIView? {
    (self as? UITableViewCell)?.content ?? (self as? UICollectionViewCell)?.content
      ?? (self as? UIVisualEffectView)?.contentView
  }

  /// What all views share. `shell` is the xib reader's view of it.
  func take(_ shell: View, of saved: NibObject) {
    let layout = shell.ownLayout
    if let frame = saved.savedFrame { untransformedFrame = frame }
    translatesAutoresizingMaskIntoConstraints =
      shell.hasGeometry || saved.flag("translatesAutoresizingMaskIntoConstraints") != false
      || superview != nil
    autoresizingMask = AutoresizingMask(rawValue: UInt(layout.autoresizingMask.rawValue))
    if let color = saved.uiColor("backgroundColor") { backgroundColor = color }
    if let color = saved.uiColor("tintColor") { tintColor = color }
    (alpha, clipsToBounds, isUserInteractionEnabled) = (
      shell.alpha, shell.clipsToBounds, shell.isUserInteractionEnabled
    )
    isOpaque = saved.flag("opaque") ?? isOpaque
    (isHidden, tag) = (shell.isHidden, Int(saturating: saved.number("tag") ?? 0))
    contentMode =
      ViewTree.ContentMode.allCases.firstIndex(of: saved.contentMode).flatMap(ContentMode.init)
      ?? .scaleToFill
    overrideUserInterfaceStyle =
      shell.overrideUserInterfaceStyle.map { $0 == .dark ? .dark : .light } ?? .unspecified
    semanticContentAttribute = saved.choice("semanticContentAttribute") ?? .unspecified
    accessibilityIdentifier = saved.child("accessibilityConfiguration")?["identifier"]
    let (hugging, resistance) = (
      layout.contentHuggingPriority, layout.contentCompressionResistancePriority
    )
    autoLayout.hugging = [hugging.horizontal, hugging.vertical].map { UILayoutPriority(Float($0)) }
    autoLayout.resistance = [resistance.horizontal, resistance.vertical].map {
      UILayoutPriority(Float($0))
    }
    if let margins = layout.layoutMargins {
      setMargins(
        UIEdgeInsets(margins), isDirectional: saved.child("directionalLayoutMargins") != nil)
    }
    (preservesSuperviewLayoutMargins, insetsLayoutMarginsFromSafeArea) = (
      layout.preservesSuperviewLayoutMargins, layout.insetsLayoutMarginsFromSafeArea
    )
  }

  /// What its kind has beyond that.
  func takeContent(of saved: NibObject, shell: View) {
    (self as? UIControl)?.takeState(of: saved)
    (self as? any UIContentSizeCategoryAdjusting)?.adjustsFontForContentSizeCategory =
      saved.flag("adjustsFontForContentSizeCategory") ?? false
    switch self {
    case let label as UILabel: shell.text.map { label.take($0, of: saved) }
    case let view as UIImageView:
      (view.image, view.highlightedImage) = (saved.image("image"), saved.image("highlightedImage"))
    case let stack as UIStackView: shell.layout?.stack.map { stack.take($0, of: saved) }
    case let view as UIVisualEffectView:
      view.effect = saved.children.first { $0.kind == "blurEffect" }?.choice("style").map(
        UIBlurEffect.init)
    case let cell as UITableViewCell:
      (cell.reuseIdentifier, cell.accessoryType) = (
        saved["reuseIdentifier"], saved.choice("accessoryType") ?? .none
      )
      (cell.selectionStyle, cell.standard.savedLabels) = (
        saved.choice("selectionStyle") ?? .none, [saved["textLabel"], saved["detailTextLabel"]]
      )
      cell.standard.style =
        ["IBUITableViewCellStyleSubtitle": .subtitle, "IBUITableViewCellStyleValue1": .value1][
          saved["style"]] ?? .default
    case let view as UICollectionReusableView: view.reuseIdentifier = saved["reuseIdentifier"]
    case let view as UITextView:
      (view.text, view.font, view.textColor) = (
        saved["text"], saved.uiFont ?? view.font, saved.uiColor("textColor")
      )
      (view.textAlignment, view.isScrollEnabled) = (
        saved.choice("textAlignment") ?? .natural, saved.flag("scrollEnabled") ?? true
      )
      if let styled = saved.attributedText("attributedText") {
        view.attributedText = NSAttributedString(styled)
      }
    default: takeControl(saved)
    }
  }

  private func takeControl(_ saved: NibObject) {
    switch self {
    case let button as UIButton: button.take(saved)
    case let field as UITextField:
      (field.text, field.placeholder, field.font) = (
        saved["text"], saved["placeholder"], saved.uiFont ?? field.font
      )
      (field.textColor, field.textAlignment) = (
        saved.uiColor("textColor"), saved.choice("textAlignment") ?? .natural
      )
      (field.borderStyle, field.isSecureTextEntry) = (
        saved.choice("borderStyle") ?? .none,
        saved.child("textInputTraits")?.flag("secureTextEntry") ?? false
      )
    case let toggle as UISwitch:
      (toggle.isOn, toggle.onTintColor, toggle.thumbTintColor) = (
        saved.flag("on") ?? false, saved.uiColor("onTintColor"), saved.uiColor("thumbTintColor")
      )
    case let slider as UISlider:
      (slider.minimumValue, slider.maximumValue) = (
        Float(saved.number("minValue") ?? 0), Float(saved.number("maxValue") ?? 1)
      )
      (slider.value, slider.thumbTintColor) = (
        Float(saved.number("value") ?? 0), saved.uiColor("thumbTintColor")
      )
      (slider.minimumTrackTintColor, slider.maximumTrackTintColor) = (
        saved.uiColor("minimumTrackTintColor"), saved.uiColor("maximumTrackTintColor")
      )
    case let bar as UIProgressView:
      (bar.progress, bar.progressViewStyle) = (
        Float(saved.number("progress") ?? 0), saved.choice("progressViewStyle") ?? .default
      )
      (bar.progressTintColor, bar.trackTintColor) = (
        saved.uiColor("progressTintColor"), saved.uiColor("trackTintColor")
      )
    case let control as UISegmentedControl:
      (control.titles, control.selectedSegmentTintColor) = (
        saved.list("segments").map { $0["title"] }, saved.uiColor("selectedSegmentTintColor")
      )
      control.selectedSegmentIndex = Int(saturating: saved.number("selectedSegmentIndex") ?? -1)
      control.apportionsSegmentWidthsByContent =
        saved.flag("apportionsSegmentWidthsByContent") ?? false
    case let pages as UIPageControl:
      (pages.numberOfPages, pages.currentPage) = (
        Int(saturating: saved.number("numberOfPages") ?? 0),
        Int(saturating: saved.number("currentPage") ?? 0)
      )
      (pages.pageIndicatorTintColor, pages.currentPageIndicatorTintColor) = (
        saved.uiColor("pageIndicatorTintColor"), saved.uiColor("currentPageIndicatorTintColor")
      )
    case let spinner as UIActivityIndicatorView:
      (spinner.style, spinner.color) = (saved.choice("style") ?? .medium, saved.uiColor("color"))
      spinner.hidesWhenStopped = saved.flag("hidesWhenStopped") ?? false
      if saved.flag("animating") == true { spinner.startAnimating() }
    default: break
    }
  }
}

extension UIControl {
  fileprivate func takeState(of saved: NibObject) {
    (isEnabled, isSelected, isHighlighted) = (
      saved.flag("enabled") ?? true, saved.flag("selected") ?? false,
      saved.flag("highlighted") ?? false
    )
    contentHorizontalAlignment = saved.choice("contentHorizontalAlignment") ?? .center
    contentVerticalAlignment = saved.choice("contentVerticalAlignment") ?? .center
  }
}

extension UILabel {
  fileprivate func take(_ value: Text, of saved: NibObject) {
    (font, textColor, numberOfLines) = (
      UIFont(preferred: value.font), saved.uiColor("textColor"), value.numberOfLines
    )
    (textAlignment, lineBreakMode) = (
      NSTextAlignment(value.alignment), NSLineBreakMode(value.lineBreakMode)
    )
    (adjustsFontSizeToFitWidth, minimumScaleFactor) = (
      value.adjustsFontSizeToFitWidth, value.minimumScaleFactor
    )
    (isEnabled, shadowColor) = (saved.flag("enabled") ?? true, saved.uiColor("shadowColor"))
    preferredMaxLayoutWidth = saved.number("preferredMaxLayoutWidth") ?? 0
    if let offset = saved.child("shadowOffset") { shadowOffset = CGSize(offset.size) }
    if saved.child("attributedText") == nil {
      text = saved["text"]
    } else {
      attributedText = NSAttributedString(value)
    }
  }
}

extension UIStackView {
  fileprivate func take(_ stack: Stack, of saved: NibObject) {
    let alignments: [Stack.Alignment: Alignment] = [
      .leading: .leading, .top: .top, .center: .center, .trailing: .trailing, .bottom: .bottom,
      .firstBaseline: .firstBaseline, .lastBaseline: .lastBaseline,
    ]
    (axis, spacing, alignment) = (
      stack.axis == .vertical ? .vertical : .horizontal, stack.spacing,
      alignments[stack.alignment] ?? .fill
    )
    (distribution, isBaselineRelativeArrangement) = (
      saved.choice("distribution") ?? .fill, stack.isBaselineRelativeArrangement
    )
    isLayoutMarginsRelativeArrangement =
      saved.flag("layoutMarginsRelativeArrangement")
      ?? (saved.child("layoutMargins") ?? saved.child("directionalLayoutMargins") != nil)
  }
}

extension UIButton {
  fileprivate func take(_ saved: NibObject) {
    become(saved["buttonType"] == nil ? .custom : saved.choice("buttonType") ?? .system)
    (label.font, label.lineBreakMode) = (
      saved.uiFont ?? label.font,
      saved.lineBreakMode.map(NSLineBreakMode.init) ?? label.lineBreakMode
    )
    if [.byWordWrapping, .byCharWrapping].contains(label.lineBreakMode) { label.numberOfLines = 0 }
    let insets = ["content", "title", "image"].map {
      UIEdgeInsets(saved.child($0 + "EdgeInsets")?.insets ?? EdgeInsets())
    }
    (contentEdgeInsets, titleEdgeInsets, imageEdgeInsets) = (insets[0], insets[1], insets[2])
    guard let stored = saved.child("configuration") else { return takeFaces(of: saved) }
    var own = Configuration(style: stored["style"] ?? "plain")
    (own.title, own.subtitle, own.image) = (
      stored["title"], stored["subtitle"], stored.image("image")
    )
    (own.baseBackgroundColor, own.baseForegroundColor) = (
      stored.uiColor("baseBackgroundColor"), stored.uiColor("baseForegroundColor")
    )
    (own.buttonSize, own.cornerStyle) = (
      stored.choice("buttonSize") ?? .medium, stored.choice("cornerStyle") ?? .dynamic
    )
    own.imagePlacement =
      ["top": .top, "bottom": .bottom, "trailing": .trailing][stored["imagePlacement"]] ?? .leading
    (own.imagePadding, own.font) = (
      stored.number("imagePadding") ?? 0,
      stored.child("titleFontDescription").map { UIFont($0.font) }
    )
    if let given = stored.child("contentInsets")?.insets {
      own.contentInsets = NSDirectionalEdgeInsets(
        top: given.top, leading: given.left, bottom: given.bottom, trailing: given.right)
    }
    if let behind = stored.child("background") {
      own.background = UIBackgroundConfiguration(
        backgroundColor: behind.uiColor("backgroundColor"),
        strokeColor: behind.uiColor("strokeColor"),
        strokeWidth: behind.number("strokeWidth") ?? 0,
        statedRadius: behind.number("cornerRadius").map { CGFloat($0) })
    }
    configuration = own
    setAttributedTitle(
      stored.attributedText("attributedTitle").map(NSAttributedString.init), for: .normal)
  }

  private func takeFaces(of saved: NibObject) {
    for (key, state) in [
      ("normal", State.normal), ("highlighted", .highlighted), ("selected", .selected),
      ("disabled", .disabled),
    ] {
      guard let face = saved.child(key) else { continue }
      setTitle(face["title"], for: state)
      setTitleColor(face.uiColor("titleColor"), for: state)
      setAttributedTitle(
        face.attributedText("attributedTitle").map(NSAttributedString.init), for: state)
      setImage(face.image("image"), for: state)
      setBackgroundImage(face.image("backgroundImage"), for: state)
    }
  }
}

extension UITableViewCell {
  /// Takes a label that a nib has for one of the cell's own.
  func adoptStandard(_ view: UIView, id: String?) -> Bool {
    guard id != nil, let label = view as? UILabel,
      let index = standard.savedLabels.firstIndex(of: id)
    else { return false }
    if index == 0 { standard.title = label } else { standard.detail = label }
    content.addSubview(label)
    return true
  }
}
