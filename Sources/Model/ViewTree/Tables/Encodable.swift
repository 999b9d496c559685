extension Scene: Encodable {
  /// Writes the scene format, leaving out what has its default value.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension View: Encodable {
  /// Writes the view in the scene format, leaving out what has its default value.
  public func encode(to encoder: any Encoder) throws {
    try Self.table.write(self).encode(to: encoder)
  }
}

extension Color: Encodable {
  /// Writes `[red, green, blue, alpha]`.
  public func encode(to encoder: any Encoder) throws { try components.encode(to: encoder) }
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

extension Font: Encodable {
  /// Writes every key, since a run takes those that are missing from its view's font.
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
