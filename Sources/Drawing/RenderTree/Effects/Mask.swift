import Pixels
import ViewTree

/// Multiplies a group by the alpha of another tree.
package struct Mask: Effect {
  package var stencil: Node?

  package var isolates: Bool { true }

  package func extent(around input: Rect) -> Rect { input.intersection(stencil?.frame ?? .zero) }

  package func finish(_ layer: inout Layer, stencil: Bitmap?) {
    if let stencil { layer.canvas.mask(with: stencil) }
  }
}
