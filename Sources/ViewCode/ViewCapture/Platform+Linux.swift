#if os(Linux)
  import UIKit
  import ViewTree

  /// Where the walk differs on Linux: images, fonts and drawings are kept as they were given, and
  /// not as pixels.
  enum Platform {
    static func cgImage(_ value: Any?) -> CGImage? { value as? CGImage }
    static func cgColor(_ value: Any?) -> CGColor? { value as? CGColor }
    static func fontName(_ value: Any?) -> String? {
      value as? String ?? (value as? CGFont)?.postScriptName
    }
    static func cgPath(_ value: Any?) -> CGPath? { value as? CGPath }

    static func image(_ image: UIImage, assets: inout [String: Data]) -> Image? {
      image.sceneImage(assets: &assets)
    }
    static func variant(of image: UIImage, for traits: UITraitCollection) -> UIImage {
      image.imageAsset?.image(with: traits) ?? image
    }
    static func files(of font: UIFont) -> [Data] { font.files }
    static func copySettings(of font: UIFont, to value: inout Font) {
      (value.features, value.variations) = (font.value.features, font.value.variations)
    }

    /// A subclass may override `drawText(in:)`, and its drawing is as sharp as a text.
    @MainActor static func drawsOnlyItsText(_ label: UILabel) -> Bool {
      type(of: label) == UILabel.self
    }

    /// A control's likeness. Throws for a view that is not drawn here.
    static func parts(of layer: CALayer) throws -> View? { try layer.parts?.get() }

    /// A view's background is part of what it draws, so a blend mode meets it.
    static func addDrawing(of layer: CALayer, to view: inout View, assets: inout [String: Data]) {
      guard let (items, files, blends) = layer.recorded else { return }
      assets.merge(files) { own, _ in own }
      view.drawing = items
      // As on iOS, a view that says it is opaque is black where it paints nothing.
      if layer.isOpaque, layer.backgroundColor == nil, !items.isEmpty {
        view.backgroundColor = .black
      }
      guard blends, layer.delegate is UIView, view.backgroundColor.alpha > 0 else { return }
      view.drawing.insert(Shape(path: Path(rect: view.bounds), fill: view.backgroundColor), at: 0)
      view.backgroundColor = .clear
    }
  }

  // QuartzCore and UIKit draw through these.
  @_silgen_name("viewraster_captured_view")
  package func linkedView(of layer: CALayer, isOffscreen: Bool) throws -> (View, [String: Data]) {
    var walk = LayerWalk(keepsAnimations: false)
    let view = try walk.root(layer).withoutIDs
    return (isOffscreen ? view.blendedOffscreen : view, walk.assets)
  }

  @_silgen_name("viewraster_captured_text")
  package func linkedText(of string: NSAttributedString, assets: inout [String: Data]) -> Text {
    Text(string, assets: &assets)
  }

  @_silgen_name("viewraster_captured_number")
  package func linkedNumber(_ value: Any?) -> Double? { Double(any: value) }
#endif
