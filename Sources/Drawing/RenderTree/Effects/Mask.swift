import Pixels
import ViewTree

/// Multiplies a group by the alpha of another tree.
package struct Mask: Effect {
  package var stencil: Node?

  /// A mask cuts all of the group at once.
  package var isolates: Bool { true }

  package var onlyScalesAlpha: Bool { true }

  /// Masks differ only in their stencils.
  package func matches(_ other: any Effect) -> Bool { other is Mask }

  /// Only what the mask covers is left.
  package func extent(around input: Rect) -> Rect { input.intersection(stencil?.frame ?? .zero) }

  package func finish(_ layer: inout Layer, stencil: Bitmap?) {
    if let stencil { layer.canvas.mask(with: stencil) }
  }
}
