extension Scene: Encodable {
  /// The scene format, leaving out what has its default value.
  package var json: JSONValue { Self.table.write(self) }

  /// Writes the scene format, leaving out what has its default value.
  public func encode(to encoder: any Encoder) throws { try json.encode(to: encoder) }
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
