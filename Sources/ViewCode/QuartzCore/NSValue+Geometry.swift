extension NSValue {
  public convenience init(cgPoint point: CGPoint) { self.init(point: point) }
  public convenience init(cgSize size: CGSize) { self.init(size: size) }
  public convenience init(cgRect rect: CGRect) { self.init(rect: rect) }

  public convenience init(caTransform3D transform: CATransform3D) {
    self.init(bytes: transform.rows, objCType: "[16d]")
  }

  public var cgPointValue: CGPoint { pointValue }
  public var cgSizeValue: CGSize { sizeValue }
  public var cgRectValue: CGRect { rectValue }

  public var caTransform3DValue: CATransform3D {
    var rows = [Double](repeating: 0, count: 16)
    if String(cString: objCType) == "[16d]" { getValue(&rows) }
    return CATransform3D(rows: rows)
  }
}
