#if !os(Linux)
  import CoreText
  import UIKit
  import ViewTree

  /// Where the walk differs on iOS: images and what views draw become PNG files.
  enum Platform {
    static func cgImage(_ value: Any?) -> CGImage? { cast(value, ofType: CGImage.typeID) }
    static func cgColor(_ value: Any?) -> CGColor? { cast(value, ofType: CGColor.typeID) }
    static func fontName(_ value: Any?) -> String? {
      value as? String ?? (cast(value, ofType: CGFont.typeID) as CGFont?)?.postScriptName as String?
    }
    static func cgPath(_ value: Any?) -> CGPath? { cast(value, ofType: CGPath.typeID) }

    /// `as?` cannot tell Core Foundation's types apart.
    private static func cast<Object>(_ value: Any?, ofType id: CFTypeID) -> Object? {
      value.flatMap { CFGetTypeID($0 as CFTypeRef) == id ? $0 as? Object : nil }
    }

    /// Drawing the image applies its orientation and its tint.
    static func image(_ given: UIImage, assets: inout [String: Data]) -> Image? {
      let scale = given.isSymbolImage ? drawingScale : given.scale
      guard
        let file = png(
          of: CGRect(origin: .zero, size: given.size), scale: scale, { _ in given.draw(at: .zero) })
      else { return nil }
      var image = Image(assets.add(file, as: "image"))
      image.scale = Double(scale)
      guard case let caps = given.capInsets, caps != .zero else { return image }
      image.capInsets = EdgeInsets(
        top: caps.top, left: caps.left, bottom: caps.bottom, right: caps.right)
      image.resizingMode = given.resizingMode == .tile ? .tile : .stretch
      return image
    }

    static func variant(of image: UIImage, for traits: UITraitCollection) -> UIImage {
      image.withConfiguration(traits.imageConfiguration)
    }

    /// The system font's axes are Apple's, and its stand-in has none.
    static func copySettings(of font: UIFont, to value: inout Font) {
      for setting in CTFontCopyFeatureSettings(font as CTFont) as? [[String: Any]] ?? [] {
        if let tag = setting[kCTFontOpenTypeFeatureTag as String] as? String {
          value.features[tag] = setting[kCTFontOpenTypeFeatureValue as String] as? Int ?? 1
        } else if let type = setting[kCTFontFeatureTypeIdentifierKey as String] as? Int,
          let selector = setting[kCTFontFeatureSelectorIdentifierKey as String] as? Int
        {
          _ = value.setFeature(type: type, selector: selector)
        }
      }
      guard !font.fontName.hasPrefix(".") else { return }
      for (axis, amount) in CTFontCopyVariation(font as CTFont) as? [Int: Double] ?? [:] {
        value.setVariation(axis: axis, to: amount)
      }
    }

    /// Only the app's own fonts are sent, and none of the system's.
    static func files(of font: UIFont) -> [Data] {
      guard let address = CTFontCopyAttribute(font as CTFont, kCTFontURLAttribute) as? URL,
        address.resolvingSymlinksInPath().path.hasPrefix(
          Bundle.main.bundleURL.resolvingSymlinksInPath().path),
        let file = try? Data(contentsOf: address, options: .mappedIfSafe)
      else { return [] }
      return [file]
    }

    @MainActor static func drawsOnlyItsText(_ label: UILabel) -> Bool {
      [#selector(UILabel.drawText(in:)), NSSelectorFromString("drawRect:")].allSatisfy {
        label.method(for: $0) == UILabel.instanceMethod(for: $0)
      }
    }

    static func addDrawing(of layer: CALayer, to view: inout View, assets: inout [String: Data]) {
      guard let file = png(of: layer.bounds, scale: drawingScale, { layer.draw(in: $0.cgContext) })
      else { return }
      view.image = Image(assets.add(file, as: "image"))
    }

    /// A control has sublayers of its own here.
    static func parts(of layer: CALayer) throws -> View? { nil }

    /// As sharp as the sharpest phone.
    private static let drawingScale: CGFloat = 3

    private static func png(
      of bounds: CGRect, scale: CGFloat, _ draw: (UIGraphicsImageRendererContext) -> Void
    ) -> Data? {
      let format = UIGraphicsImageRendererFormat()
      format.scale = scale
      return bounds.isEmpty
        ? nil : UIGraphicsImageRenderer(bounds: bounds, format: format).pngData(actions: draw)
    }
  }
#endif
