import Budgeting
import CPixels
import Glibc
import ViewTree

/// A Gaussian blur whose cost does not grow with its radius.
///
/// The source is halved until sigma is a few pixels, convolved there, and enlarged again. The
/// reduced grid is tied to the canvas's origin, so that bands which are blurred apart join without
/// a seam.
package struct Blur: Sendable {
  private struct Axis {
    let halvings: Int
    let weights: [UInt16]

    var radius: Int { weights.count / 2 }

    init(sigma wanted: Double, cutOff: Double, leastReducedSigma: Double) {
      let full = wanted.clamped(to: 0...1e7)
      halvings = max(0, Int(saturating: log2(full / leastReducedSigma)))
      // Halving and enlarging spread the picture by a variance of a quarter of a reduced pixel,
      // which is left out here.
      let reduced = full / Double(1 << halvings)
      let sigma = halvings == 0 ? reduced : (reduced * reduced - 0.25).squareRoot()
      let end = sigma * cutOff
      guard end > 0.5 else {
        weights = []
        return
      }
      func below(_ x: Double) -> Double {
        erf(x.clamped(to: -end...end) / (sigma * 2.0.squareRoot()))
      }
      let radius = Int((end - 0.5).rounded(.up))
      // Rounding the running sum makes the weights add up exactly.
      let sums = (-radius...radius + 1).map {
        Int((below(Double($0) - 0.5) / below(end) * 32_768).rounded())
      }
      weights = zip(sums, sums.dropFirst()).map { UInt16(clamping: $1 - $0) }
    }
  }

  private let x, y: Axis

  /// `sigma` is in pixels along each axis. The curve ends at `cutOff` sigmas. With a reduced sigma
  /// of 3, interpolating errs by about one level in 255.
  package init(sigma: Size, cutOff: Double, leastReducedSigma: Double = 3) {
    x = Axis(sigma: sigma.width, cutOff: cutOff, leastReducedSigma: leastReducedSigma)
    y = Axis(sigma: sigma.height, cutOff: cutOff, leastReducedSigma: leastReducedSigma)
  }

  /// How many pixels of the canvas one reduced pixel spans.
  package var step: Size { Size(width: Double(1 << x.halvings), height: Double(1 << y.halvings)) }

  /// The reduced pixels that the blur reads, to fill an area of the canvas.
  package func reducedSource(for area: Rect) -> PixelRect {
    reduced(PixelRect(covering: area)).outset(x: x.radius + 1, y: y.radius + 1)
  }

  /// The reduced pixels that hold an area of the canvas.
  package func reduced(_ area: PixelRect) -> PixelRect { area.halved(x: x.halvings, y: y.halvings) }

  /// An area of the canvas, grown to whole reduced pixels.
  package func aligned(_ area: PixelRect) -> PixelRect {
    reduced(area).doubled(x: x.halvings, y: y.halvings)
  }

  /// The pixels of the canvas that the blur reads, to fill an area of it.
  package func source(for area: Rect) -> PixelRect {
    reducedSource(for: area).doubled(x: x.halvings, y: y.halvings)
  }

  /// Reduces a bitmap into an area of reduced pixels, which is transparent where the bitmap does
  /// not reach.
  package func reduce(_ source: Bitmap, into area: PixelRect, budget: Budget?)
    throws(RenderError) -> Bitmap
  {
    var level = source
    for round in 0..<max(x.halvings, y.halvings) {
      let across = round < x.halvings ? 1 : 0
      let down = round < y.halvings ? 1 : 0
      let even = level.bounds.halved(x: across, y: down).doubled(x: across, y: down)
      level = try level.covering(even, budget: budget).halved(
        across: across == 1, down: down == 1, budget: budget)
    }
    return try level.covering(area, budget: budget)
  }

  /// Blurs reduced pixels. The result is smaller by the blur's radius all round. Of a mask, only the
  /// alpha is kept.
  package func convolve(_ reduced: Bitmap, isMask: Bool = false, budget: Budget?)
    throws(RenderError) -> Bitmap
  {
    var result = reduced
    for (axis, isDown) in [(y, true), (x, false)] where axis.radius > 0 {
      let next = try Bitmap(
        result.bounds.outset(x: isDown ? 0 : -axis.radius, y: isDown ? -axis.radius : 0),
        budget: budget)
      pixels_convolve(
        next.area(), result.area(), axis.weights, Int32(axis.weights.count), isDown, isMask)
      result = next
    }
    return result
  }
}

extension Canvas {
  /// Fills the clip with the blur of pixels that `blur` has reduced.
  package func draw(_ reduced: Bitmap, blurredBy blur: Blur) throws(RenderError) {
    try budget.spend(10 * reduced.bounds.area, on: .painting)
    draw(enlarging: try blur.convolve(reduced, budget: budget), by: blur.step)
  }
}
