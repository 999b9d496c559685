import UIKit
import ViewTree

/// What a view says beyond its layer. It is read on the main actor, which a tree of bare layers
/// never needs.
struct ViewFacts: Sendable {
  let layer: ObjectIdentifier
  let identifier: String?
  let className: String
  /// Whether the layer's contents are to be left alone.
  private(set) var hasOwnContents = false
  /// The one sublayer that is not UIKit's own machinery, if the view has such.
  private(set) var onlySublayer: ObjectIdentifier?
  private let isUserInteractionEnabled: Bool
  private var parts = View()
  private var assets: [String: Data] = [:]

  /// `UIBlurEffect.Style`'s names, by their numbers.
  private static let materials =
    ["extraLight", "light", "dark", "", "regular", "prominent"]
    + ["", "Light", "Dark"].flatMap { shade in
      ["UltraThin", "Thin", "", "Thick", "Chrome"].map { "system\($0)Material\(shade)" }
    }

  @MainActor init(of view: UIView) {
    (layer, identifier) = (ObjectIdentifier(view.layer), view.accessibilityIdentifier)
    (className, isUserInteractionEnabled) = (
      _typeName(type(of: view), qualified: false), view.isUserInteractionEnabled
    )
    guard view is UILabel || view is UIImageView || view is UIVisualEffectView else { return }
    parts.bounds = Rect(view.bounds)
    parts.clipsToBounds = view.clipsToBounds
    view.traitCollection.performAsCurrent {
      if let label = view as? UILabel { read(label) }
      if let imageView = view as? UIImageView { read(imageView) }
      if let effectView = view as? UIVisualEffectView { read(effectView) }
    }
  }

  func apply(to view: inout View, assets all: inout [String: Data]) {
    view.isUserInteractionEnabled = isUserInteractionEnabled
    guard hasOwnContents else { return }
    all.merge(assets) { own, _ in own }
    (view.text, view.image) = (parts.text, parts.image)
    if parts.backdropBlur > 0 {
      (view.backdropBlur, view.backgroundColor) = (parts.backdropBlur, parts.backgroundColor)
    }
  }

  /// A label that a scene's text cannot describe draws itself, as any view does.
  @MainActor private mutating func read(_ label: UILabel) {
    let string = label.attributedText ?? NSAttributedString(string: "")
    guard label.shadowColor == nil, label.isEnabled, !label.isHighlighted, string.fitsOneText,
      Platform.drawsOnlyItsText(label)
    else {
      return
    }
    hasOwnContents = true
    guard string.length > 0, !label.bounds.isEmpty else { return }
    var text = Text(string, assets: &assets)
    if text.alignment == .natural, label.effectiveUserInterfaceLayoutDirection == .rightToLeft {
      text.alignment = .right
    }
    text.numberOfLines = max(0, label.numberOfLines)
    text.adjustsFontSizeToFitWidth = label.adjustsFontSizeToFitWidth
    text.minimumScaleFactor = Double(label.minimumScaleFactor).clamped(to: 0...1)
    parts.text = text
  }

  @MainActor private mutating func read(_ view: UIImageView) {
    hasOwnContents = true
    let plain = (view.isHighlighted ? view.highlightedImage : nil) ?? view.image
    guard
      let given = view.preferredSymbolConfiguration.flatMap({
        plain?.applyingSymbolConfiguration($0)
      }) ?? plain,
      var image = Platform.image(
        Platform.variant(of: given, for: view.traitCollection), assets: &assets)
    else { return }
    image.contentMode = ContentMode.allCases[view.contentMode.rawValue.clamped(to: 0...12)]
    if !view.layer.contentsRect.isEmpty { image.contentsRect = Rect(view.layer.contentsRect) }
    if given.renderingMode == .alwaysTemplate
      || (given.isSymbolImage && given.renderingMode == .automatic)
    {
      image.tintColor = Color(view.tintColor.cgColor)
    }
    parts.show(image, of: view.layer)
  }

  /// An effect does not tell its style, but it equals another of the same.
  @MainActor private mutating func read(_ view: UIVisualEffectView) {
    (hasOwnContents, onlySublayer) = (true, ObjectIdentifier(view.contentView.layer))
    let match = Self.materials.indices.first { number in
      number != 3
        && UIBlurEffect.Style(rawValue: number).map(UIBlurEffect.init)?.isEqual(view.effect) == true
    }
    guard view.effect is UIBlurEffect else { return }
    parts.wear(material: match.map { Self.materials[$0] } ?? "regular")
    parts.backgroundColor = parts.backgroundColor.resolved(
      for: view.traitCollection.userInterfaceStyle == .dark ? .dark : .light)
  }
}
