extension Point {
  package var numbers: [Double] { [x, y] }
}

extension Size {
  package var numbers: [Double] { [width, height] }
}

extension Rect {
  package var numbers: [Double] { origin.numbers + size.numbers }
}

extension EdgeInsets {
  package var numbers: [Double] { [top, left, bottom, right] }
}

extension Color: Encodable {
  /// Writes `[red, green, blue, alpha]`.
  public func encode(to encoder: any Encoder) throws { try [red, green, blue, alpha].encode(to: encoder) }
}

extension Gradient: Encodable {
  /// Writes the gradient in the scene format.
  public func encode(to encoder: any Encoder) throws {
    var keys = encoder.container(keyedBy: GradientKey.self)
    try keys.encode(type, forKey: .type, unless: .axial)
    try keys.encode(colors, forKey: .colors)
    try keys.encode(locations, forKey: .locations, unless: [])
    try keys.encode(startPoint.numbers, forKey: .startPoint)
    try keys.encode(endPoint.numbers, forKey: .endPoint)
  }
}

extension Shape: Encodable {
  /// Writes the shape in the scene format.
  public func encode(to encoder: any Encoder) throws {
    var keys = encoder.container(keyedBy: ShapeKey.self)
    try keys.encode(path.svg, forKey: .path)
    try keys.encodeIfPresent(fill, forKey: .fill)
    try keys.encode(fillRule, forKey: .fillRule, unless: .nonZero)
    try keys.encodeIfPresent(stroke, forKey: .stroke)
    try keys.encode(lineWidth, forKey: .lineWidth, unless: 1)
    try keys.encode(lineCap, forKey: .lineCap, unless: .butt)
    try keys.encode(lineJoin, forKey: .lineJoin, unless: .miter)
    try keys.encode(dash, forKey: .dash, unless: [])
  }
}

extension Text.Run: Encodable {
  /// Writes the run in the scene format.
  public func encode(to encoder: any Encoder) throws {
    var keys = encoder.container(keyedBy: RunKey.self)
    try keys.encode(text, forKey: .text)
    try keys.encodeIfPresent(font, forKey: .font)
    try keys.encodeIfPresent(color, forKey: .textColor)
    try keys.encodeIfPresent(kern, forKey: .kern)
    try keys.encode(isUnderlined, forKey: .underline, unless: false)
  }
}

extension Text.Stroke: Encodable {
  /// Writes the outline in the scene format.
  public func encode(to encoder: any Encoder) throws {
    var keys = encoder.container(keyedBy: StrokeKey.self)
    try keys.encode(color, forKey: .color)
    try keys.encode(width, forKey: .width)
  }
}

extension Font: Encodable {
  /// Writes every key, since a run takes those that are missing from its view's font.
  public func encode(to encoder: any Encoder) throws {
    var keys = encoder.container(keyedBy: FontKey.self)
    try keys.encode(family, forKey: .family)
    try keys.encode(size, forKey: .size)
    try keys.encode(weight, forKey: .weight)
    try keys.encode(isItalic, forKey: .italic)
  }
}

extension Stack: Encodable {
  /// Writes the stack in the scene format.
  public func encode(to encoder: any Encoder) throws {
    var keys = encoder.container(keyedBy: StackKey.self)
    try keys.encode(axis.rawValue, forKey: .axis)
    try keys.encode(spacing, forKey: .spacing, unless: 0)
    try keys.encode(alignment, forKey: .alignment, unless: .fill)
    try keys.encode(distribution, forKey: .distribution, unless: .fill)
  }
}

extension KeyedEncodingContainer {
  mutating func encode<Value: Encodable & Equatable>(_ value: Value, forKey key: Key, unless usual: Value) throws {
    if value != usual { try encode(value, forKey: key) }
  }

  mutating func encode<Name: RawRepresentable<String>>(_ name: Name, forKey key: Key, unless usual: Name) throws {
    try encode(name.rawValue, forKey: key, unless: usual.rawValue)
  }
}
