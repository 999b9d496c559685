// Geometry as text, such as `{1, 2}`.
extension NSCoder {
  public static func string(for point: CGPoint) -> String { NSStringFromPoint(point) }
  public static func string(for size: CGSize) -> String { NSStringFromSize(size) }
  public static func string(for rect: CGRect) -> String { NSStringFromRect(rect) }
  public static func cgPoint(for string: String) -> CGPoint { NSPointFromString(string) }
  public static func cgSize(for string: String) -> CGSize { NSSizeFromString(string) }
  public static func cgRect(for string: String) -> CGRect { NSRectFromString(string) }
}
