extension Scene: Encodable {
  /// The scene format, leaving out what has its default value.
  package var json: JSONValue { Self.table.write(self) }

  /// Writes the scene format, leaving out what has its default value.
  public func encode(to encoder: any Encoder) throws { try json.encode(to: encoder) }
}

extension Scene.Sticker: Encodable {
  /// Writes the description in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension View: Encodable {
  /// Writes the view in the scene format, leaving out what has its default value.
  public func encode(to encoder: any Encoder) throws { try json.encode(to: encoder) }
}

extension Color: Encodable {
  /// Writes `[red, green, blue, alpha]`, a system colour's name, a Display P3 colour as CSS does,
  /// or a light and a dark value.
  public func encode(to encoder: any Encoder) throws { try json.encode(to: encoder) }
}

extension Gradient: Encodable {
  /// Writes the gradient in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension Shape: Encodable {
  /// Writes the shape in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension View.ShapeLayer: Encodable {
  /// Writes the shape layer in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension View.Filter: Encodable {
  /// Writes the filter in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension View.Animation: Encodable {
  /// Writes the animation in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension Text.Run: Encodable {
  /// Writes the run in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension Text.Stroke: Encodable {
  /// Writes the outline in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension Text.Background: Encodable {
  /// Writes the background in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension Font: Encodable {
  /// Writes the font in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension Stack: Encodable {
  /// Writes the stack in the scene format.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}
