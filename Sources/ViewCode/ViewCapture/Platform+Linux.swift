#if os(Linux)
  import UIKit
  import ViewTree

  /// Where the walk differs on Linux: images, fonts and drawings are kept as they were given, and
  /// not as pixels.
  enum Platform {
    static func cgImage(_ value: Any?) -> CGImage? { value as? CGImage }
    static func cgColor(_ value: Any?) -> CGColor? { value as? CGColor }
    static func cgPath(_ value: Any?) -> CGPath? { value as? CGPath }

    static func image(_ image: UIImage, assets: inout [String: Data]) -> Image? {
      image.sceneImage(assets: &assets)
    }
    static func variant(of image: UIImage, for traits: UITraitCollection) -> UIImage {
      image.imageAsset?.image(with: traits) ?? image
    }
    static func files(of font: UIFont) -> [Data] { font.files }

    /// A subclass may override `drawText(in:)`, and its drawing is as sharp as a text.
    @MainActor static func drawsOnlyItsText(_ label: UILabel) -> Bool {
      type(of: label) == UILabel.self
    }

    /// A view's background is part of what it draws, so a blend mode meets it.
    static func addDrawing(of layer: CALayer, to view: inout View, assets: inout [String: Data]) {
      guard let (items, files, blends) = layer.recorded else { return }
      assets.merge(files) { own, _ in own }
      view.drawing = items
      guard blends, layer.delegate is UIView, view.backgroundColor.alpha > 0 else { return }
      view.drawing.insert(Shape(path: Path(rect: view.bounds), fill: view.backgroundColor), at: 0)
      view.backgroundColor = .clear
    }
  }

  // QuartzCore and UIKit draw through these.
  @_silgen_name("viewraster_captured_view")
  package func linkedView(of layer: CALayer) throws -> (View, [String: Data]) {
    var walk = LayerWalk(keepsAnimations: false)
    return (try walk.root(layer).withoutIDs, walk.assets)
  }

  @_silgen_name("viewraster_captured_text")
  package func linkedText(of string: NSAttributedString, assets: inout [String: Data]) -> Text {
    Text(string, assets: &assets)
  }

  @_silgen_name("viewraster_captured_number")
  package func linkedNumber(_ value: Any?) -> Double? { Double(any: value) }

  extension View {
    /// A layer may be drawn many times in one picture, and ids are unique.
    fileprivate var withoutIDs: View {
      var view = self
      (view.id, view.mask, view.subviews) = (nil, mask?.withoutIDs, subviews.map(\.withoutIDs))
      return view
    }
  }
#endif
