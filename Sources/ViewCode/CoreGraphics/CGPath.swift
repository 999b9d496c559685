import Hosting
import Pixels
import ViewTree

public class CGPath: Hashable {
  package var value: Path

  package init(_ value: Path) { self.value = value }

  public convenience init(rect: CGRect, transform: UnsafePointer<CGAffineTransform>?) {
    self.init(Path(rect: rect.value).applying(transform))
  }

  public convenience init(ellipseIn rect: CGRect, transform: UnsafePointer<CGAffineTransform>?) {
    self.init(Path(ovalIn: rect.value).applying(transform))
  }

  /// The outline starts in the middle of the right side.
  public convenience init(
    roundedRect rect: CGRect, cornerWidth: CGFloat, cornerHeight: CGFloat,
    transform: UnsafePointer<CGAffineTransform>?
  ) {
    let box = rect.value
    let radii = Affine(a: min(cornerWidth, box.width / 2), d: min(cornerHeight, box.height / 2))
    guard radii.a > 0, radii.d > 0 else {
      self.init(rect: rect, transform: transform)
      return
    }
    let centers = box.outset(x: -radii.a, y: -radii.d).corners
    var path = Path(segments: [.move(Point(x: box.maxX, y: box.midY))])
    for quarter in 0..<4 {
      let spoke = Point(angle: Double(quarter) * .pi / 2)
      let corner = [.line(spoke)] + Path.arc(around: .zero, from: spoke, by: .pi / 2)
      path.segments += corner.map { $0.applying(radii.translated(by: centers[(quarter + 2) % 4])) }
    }
    path.close()
    self.init(path.applying(transform))
  }

  public var isEmpty: Bool { value.segments.isEmpty }
  public var boundingBox: CGRect { isEmpty ? .null : CGRect(value.bounds) }

  public var boundingBoxOfPath: CGRect {
    isEmpty ? .null : CGRect(Rect(around: MeasuredPath(value).points + value.runs.map(\.start)))
  }

  public var currentPoint: CGPoint {
    CGPoint(value.segments.last?.points.last ?? value.runs.last?.start ?? .zero)
  }

  public func contains(
    _ point: CGPoint, using rule: CGPathFillRule = .winding,
    transform: CGAffineTransform = .identity
  ) -> Bool {
    let turns = value.winding(around: point.applying(transform).value)
    return rule == .winding ? turns != 0 : !turns.isMultiple(of: 2)
  }

  public func copy() -> CGPath? { CGPath(value) }
  public func copy(using transform: UnsafePointer<CGAffineTransform>?) -> CGPath? {
    CGPath(value.applying(transform))
  }
  public func mutableCopy() -> CGMutablePath? { CGMutablePath(value) }

  public func mutableCopy(using transform: UnsafePointer<CGAffineTransform>?) -> CGMutablePath? {
    CGMutablePath(value.applying(transform))
  }

  public func copy(
    strokingWithWidth lineWidth: CGFloat, lineCap: CGLineCap, lineJoin: CGLineJoin,
    miterLimit: CGFloat,
    transform: CGAffineTransform = .identity
  ) -> CGPath {
    var line = Shape(path: value, lineWidth: lineWidth)
    (line.lineCap, line.lineJoin, line.miterLimit) = (lineCap.value, lineJoin.value, miterLimit)
    return CGPath(line.outline(by: transform.value))
  }

  public func applyWithBlock(_ block: (UnsafePointer<CGPathElement>) -> Void) {
    withUnsafeTemporaryAllocation(of: CGPoint.self, capacity: 3) { points in
      guard let start = points.baseAddress else { return }
      for segment in value.segments {
        _ = points.initialize(fromContentsOf: segment.points.lazy.map(CGPoint.init))
        let type: CGPathElementType =
          switch segment {
          case .move: .moveToPoint
          case .line: .addLineToPoint
          case .curve: .addCurveToPoint
          case .close: .closeSubpath
          }
        withUnsafePointer(to: CGPathElement(type: type, points: start), block)
      }
    }
  }

  public static func == (a: CGPath, b: CGPath) -> Bool { a.value == b.value }
  public func hash(into hasher: inout Hasher) { hasher.combine(value) }
}

public struct CGPathElement {
  public var type: CGPathElementType
  public var points: UnsafeMutablePointer<CGPoint>
}

/// A quadratic curve comes back as the cubic that equals it.
public enum CGPathElementType: Int32, Sendable {
  case moveToPoint, addLineToPoint, addQuadCurveToPoint, addCurveToPoint, closeSubpath
}

extension Path {
  fileprivate func applying(_ transform: UnsafePointer<CGAffineTransform>?) -> Path {
    transform.map { applying($0.pointee.value) } ?? self
  }
}

extension Shape {
  /// The outline of the line under a map. It is fine enough for an export at a hundred pixels to the point.
  func outline(by map: Affine) -> Path {
    let tolerance = 0.002 / max(map.stretch.width, map.stretch.height, 1e-9)
    return Host.attempt {
      try Stroker.outline(of: self, tolerance: tolerance, budget: $0).applying(map)
    } ?? Path()
  }
}
