import Pixels

/// Fades a group as one.
package struct Opacity: Effect, Equatable {
  package let alpha: Double

  /// Parts that overlap must not show through each other.
  package var isolates: Bool { true }

  package var onlyScalesAlpha: Bool { true }
  package var fade: Double? { alpha }

  /// The layer is faded as it is laid down, which spares a pass.
  package func finish(_ layer: inout Layer, stencil: Bitmap?) { layer.alpha *= alpha }
}
