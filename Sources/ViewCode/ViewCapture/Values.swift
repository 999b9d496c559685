import UIKit
import ViewTree

// The scene's values, from those of Core Graphics and Core Animation.
extension Point {
  init(_ point: CGPoint) { self.init(x: point.x, y: point.y) }
}

extension Rect {
  init(_ rect: CGRect) {
    self.init(x: rect.minX, y: rect.minY, width: rect.width, height: rect.height)
  }
}

extension Transform {
  init(_ t: CATransform3D) {
    guard !CATransform3DIsAffine(t) else {
      // A quarter turn is exact, though its cosine is not quite 0.
      let m = [t.m11, t.m12, t.m21, t.m22].map { abs($0) < 1e-15 ? 0 : Double($0) }
      self.init(a: m[0], b: m[1], c: m[2], d: m[3], tx: t.m41, ty: t.m42)
      return
    }
    let cells = [
      t.m11, t.m12, t.m13, t.m14, t.m21, t.m22, t.m23, t.m24, t.m31, t.m32, t.m33, t.m34, t.m41,
      t.m42, t.m43, t.m44,
    ]
    self.init(rows: cells.map { Double($0) })
  }
}

extension Color {
  init(_ color: CGColor) {
    let space = CGColorSpace(name: CGColorSpace.extendedSRGB)
    guard
      let parts = space.flatMap({
        color.converted(to: $0, intent: .defaultIntent, options: nil)?.components
      }), parts.count == 4
    else {
      self = .clear
      return
    }
    self = Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts[3]).broughtIntoRange
  }
}

extension Path {
  /// A path with a number that is not finite draws nothing.
  init(_ path: CGPath) {
    var built = Path()
    path.applyWithBlock { element in
      let points = element.pointee.points
      switch element.pointee.type {
      case .moveToPoint: built.move(to: Point(points[0]))
      case .addLineToPoint: built.addLine(to: Point(points[0]))
      case .addQuadCurveToPoint:
        built.addQuadCurve(to: Point(points[1]), controlPoint: Point(points[0]))
      case .addCurveToPoint:
        built.addCurve(
          to: Point(points[2]), controlPoint1: Point(points[0]), controlPoint2: Point(points[1]))
      default: built.close()
      }
    }
    self =
      built.segments.allSatisfy { $0.points.allSatisfy { ($0.x + $0.y).isFinite } } ? built : Path()
  }
}

extension Shape {
  init(_ layer: CAShapeLayer) {
    self.init(
      path: layer.path.map(Path.init) ?? Path(), fill: layer.fillColor.map(Color.init),
      stroke: layer.strokeColor.map(Color.init),
      lineWidth: layer.lineWidth.asLength)
    fillRule = layer.fillRule == .evenOdd ? .evenOdd : .nonZero
    (lineCap, lineJoin) = (
      LineCap(rawValue: layer.lineCap.rawValue) ?? .butt,
      LineJoin(rawValue: layer.lineJoin.rawValue) ?? .miter
    )
    (miterLimit, dashPhase) = (layer.miterLimit.asLength, Double(layer.lineDashPhase))
    dash = layer.lineDashPattern?.map { CGFloat($0.doubleValue).asLength } ?? []
    (strokeStart, strokeEnd) = (
      Double(layer.strokeStart).clamped(to: 0...1), Double(layer.strokeEnd).clamped(to: 0...1)
    )
  }
}

extension Gradient {
  /// Locations that are too few are left out, and none may lie before the one before it.
  init?(_ layer: CAGradientLayer) {
    let colors = (layer.colors ?? []).compactMap(Platform.cgColor).map(Color.init)
    guard !colors.isEmpty else { return nil }
    let stated = (layer.locations ?? []).prefix(colors.count).reduce(into: [Double]()) {
      $0.append(max($0.last ?? -.infinity, $1.doubleValue))
    }
    self.init(
      type: Kind(rawValue: layer.type.rawValue) ?? .axial, colors: colors,
      locations: stated.count == colors.count ? stated : [],
      startPoint: Point(layer.startPoint), endPoint: Point(layer.endPoint))
  }
}

extension CGFloat {
  /// Core Animation takes a length below 0 as none.
  var asLength: Double { self > 0 ? Swift.min(Double(self), 1e9) : 0 }
}

extension Double {
  /// The decimal that a `Float` was written as, within 0…1.
  init(fraction: Float) { self = Double(fraction).rounded(places: 7).clamped(to: 0...1) }

  /// Reads a number of any type, as attributes and animations hold them.
  init?(any value: Any?) {
    guard let number = (value as? CGFloat).map({ Double($0) }) ?? (value as? NSNumber)?.doubleValue,
      number.isFinite
    else { return nil }
    self = number
  }
}
