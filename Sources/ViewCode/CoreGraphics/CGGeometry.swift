import ViewTree

// `value` is the engine's own type for each of Foundation's.
extension CGPoint {
  package init(_ value: Point) { self.init(x: value.x, y: value.y) }
  package var value: Point { Point(x: x, y: y) }

  public func applying(_ t: CGAffineTransform) -> CGPoint { CGPoint(t.value.apply(to: value)) }
  public func equalTo(_ other: CGPoint) -> Bool { self == other }
}

extension CGSize {
  package init(_ value: Size) { self.init(width: value.width, height: value.height) }
  package var value: Size { Size(width: width, height: height) }

  public func applying(_ t: CGAffineTransform) -> CGSize {
    let step = t.value.apply(toVector: Point(x: width, y: height))
    return CGSize(width: step.x, height: step.y)
  }
  public func equalTo(_ other: CGSize) -> Bool { self == other }
}

extension CGRect {
  package init(_ value: Rect) { self.init(origin: CGPoint(value.origin), size: CGSize(value.size)) }
  package var value: Rect { Rect(origin: origin.value, size: size.value).standardized }

  public func applying(_ t: CGAffineTransform) -> CGRect {
    isNull ? self : CGRect(t.value.apply(to: value))
  }
  public func equalTo(_ other: CGRect) -> Bool { standardized == other.standardized }
}

extension Rect {
  package var isFinite: Bool { (minX + minY + maxX + maxY).isFinite }
}

public struct CGVector: Hashable, Codable, Sendable {
  public var dx, dy: CGFloat

  public static let zero = CGVector(dx: 0, dy: 0)

  public init(dx: CGFloat, dy: CGFloat) { (self.dx, self.dy) = (dx, dy) }
}

public let CGPointZero = CGPoint.zero
public let CGSizeZero = CGSize.zero
public let CGRectZero = CGRect.zero

public func CGPointMake(_ x: CGFloat, _ y: CGFloat) -> CGPoint { CGPoint(x: x, y: y) }
public func CGSizeMake(_ width: CGFloat, _ height: CGFloat) -> CGSize {
  CGSize(width: width, height: height)
}
public func CGRectMake(_ x: CGFloat, _ y: CGFloat, _ width: CGFloat, _ height: CGFloat) -> CGRect {
  CGRect(x: x, y: y, width: width, height: height)
}
