import ViewTree

public struct CGAffineTransform: Hashable, Sendable {
  public var a, b, c, d, tx, ty: CGFloat

  public static let identity = CGAffineTransform(.identity)

  public init(a: CGFloat, b: CGFloat, c: CGFloat, d: CGFloat, tx: CGFloat, ty: CGFloat) {
    (self.a, self.b, self.c, self.d, self.tx, self.ty) = (a, b, c, d, tx, ty)
  }

  public init(_ a: CGFloat, _ b: CGFloat, _ c: CGFloat, _ d: CGFloat, _ tx: CGFloat, _ ty: CGFloat)
  {
    self.init(a: a, b: b, c: c, d: d, tx: tx, ty: ty)
  }

  public init() { self.init(0, 0, 0, 0, 0, 0) }
  public init(translationX tx: CGFloat, y ty: CGFloat) { self.init(1, 0, 0, 1, tx, ty) }
  public init(scaleX sx: CGFloat, y sy: CGFloat) { self.init(sx, 0, 0, sy, 0, 0) }
  public init(rotationAngle angle: CGFloat) {
    self.init(cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0)
  }

  package init(_ m: Affine) { self.init(m.a, m.b, m.c, m.d, m.tx, m.ty) }
  package var value: Affine { Affine(a: a, b: b, c: c, d: d, tx: tx, ty: ty) }

  public var isIdentity: Bool { self == .identity }

  public func concatenating(_ next: CGAffineTransform) -> CGAffineTransform {
    Self(value.then(next.value))
  }

  /// A transform without an inverse comes back as it is.
  public func inverted() -> CGAffineTransform { value.inverse.map(Self.init) ?? self }

  public func translatedBy(x: CGFloat, y: CGFloat) -> CGAffineTransform {
    Self(translationX: x, y: y).concatenating(self)
  }
  public func scaledBy(x: CGFloat, y: CGFloat) -> CGAffineTransform {
    Self(scaleX: x, y: y).concatenating(self)
  }
  public func rotated(by angle: CGFloat) -> CGAffineTransform {
    Self(rotationAngle: angle).concatenating(self)
  }
}

extension CGAffineTransform: Codable {
  public init(from decoder: any Decoder) throws {
    var list = try decoder.unkeyedContainer()
    let all = try (0..<6).map { _ in try list.decode(CGFloat.self) }
    self.init(all[0], all[1], all[2], all[3], all[4], all[5])
  }

  public func encode(to encoder: any Encoder) throws {
    try [a, b, c, d, tx, ty].encode(to: encoder)
  }
}

public let CGAffineTransformIdentity = CGAffineTransform.identity
