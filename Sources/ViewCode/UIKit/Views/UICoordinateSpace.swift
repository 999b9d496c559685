/// A view or the screen.
@MainActor @preconcurrency public protocol UICoordinateSpace: AnyObject {
  var bounds: CGRect { get }
}

extension UICoordinateSpace {
  public func convert(_ point: CGPoint, to space: any UICoordinateSpace) -> CGPoint {
    CALayer.convert(point, from: ownLayer, to: space.ownLayer)
  }
  public func convert(_ rect: CGRect, to space: any UICoordinateSpace) -> CGRect {
    CALayer.convert(rect, from: ownLayer, to: space.ownLayer)
  }
  public func convert(_ point: CGPoint, from space: any UICoordinateSpace) -> CGPoint {
    space.convert(point, to: self)
  }
  public func convert(_ rect: CGRect, from space: any UICoordinateSpace) -> CGRect {
    space.convert(rect, to: self)
  }

  private var ownLayer: CALayer? { (self as? UIView)?.layer }
}

extension UIScreen: UICoordinateSpace {
  public var coordinateSpace: any UICoordinateSpace { self }
  public var fixedCoordinateSpace: any UICoordinateSpace { self }
}
