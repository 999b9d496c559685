import Likenesses
import ViewLayout
import ViewTree

extension Host {
  private struct Measuring: ContentMeasuring {
    func measure(_ text: Text, width: Double?) -> TextMetrics {
      HostFonts.measure(text, width: width)
    }
    func measure(_ image: Image) -> Size { .zero }
    func variant(of image: Image, for traits: Traits) -> Image.Variant { (image, false) }
  }

  /// Lays a control's parts out at a size, or at the one that they need.
  package static func placed(
    _ likeness: any Likeness, in size: Size?, appearance: Appearance, isMirrored: Bool = false
  ) -> View? {
    var view = View(id: "control", frame: size.map { Rect(size: $0) })
    likeness.dress(&view)
    var scene = Scene(root: view, size: size, scale: scale)
    (scene.appearance, scene.breaksConstraints, scene.layoutDirection) = (
      appearance, true, isMirrored ? .rightToLeft : .leftToRight
    )
    return attempt {
      try PlacedScene(
        scene, resizedTo: nil, measuring: Measuring(), limits: settings.renderer.limits, budget: $0
      ).root
    }
  }
}
