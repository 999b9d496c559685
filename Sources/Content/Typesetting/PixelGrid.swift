/// The scene's grid of pixels, which the phone sets text on. Lengths are in points.
package struct PixelGrid: Equatable, Sendable {
  private let scale: Double

  package init(scale: Double) { self.scale = scale }

  /// How far letters lie to the left of their exact place. The phone rounds positions down to a part
  /// of a pixel, and this is what that comes to on average.
  var inkShift: Double { 0.25 / scale }

  func baseline(near y: Double) -> Double { (y * scale + 0.5).rounded(.down) / scale }

  func roundedUp(_ length: Double) -> Double { (length * scale - 1e-6).rounded(.up) / scale }
}
