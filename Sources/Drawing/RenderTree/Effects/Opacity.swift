import Pixels

/// Fades a group as one.
package struct Opacity: Effect {
  /// From 0 to 1.
  package let alpha: Double

  package var isolates: Bool { true }

  package func finish(_ layer: inout Layer, stencil: Bitmap?) { layer.alpha *= alpha }
}
