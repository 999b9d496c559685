import Pixels
import ViewTree

/// Multiplies a group by the alpha or the luminance of another tree.
package struct Mask: Effect {
  package var stencil: Node?
  var mode = View.MaskMode.alpha

  /// A mask cuts all of the group at once.
  package var isolates: Bool { true }

  package var onlyScalesAlpha: Bool { true }

  package func matches(_ other: any Effect) -> Bool { (other as? Mask)?.mode == mode }

  /// Only what the mask covers is left.
  package func extent(around input: Rect) -> Rect {
    mode.isInverted ? input : input.intersection(stencil?.frame ?? .zero)
  }

  package func finish(_ layer: inout Layer, stencil: Bitmap?) {
    if let stencil { layer.canvas.mask(with: stencil, mode: mode) }
  }
}
