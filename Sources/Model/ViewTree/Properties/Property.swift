/// One key of an object in the scene format. The row drives reading, writing, checking and the schema.
package final class Property<Owner: Sendable>: @unchecked Sendable {
  // A row changes only while its table is being written out.

  /// The key as it is written.
  package let name: String
  /// Other names that are read.
  package let aliases: [String]
  /// The message for an object that lacks the key, if it must have it.
  package private(set) var messageIfMissing: String?
  /// Reads the key's value into its owner.
  package private(set) var read: Reading
  let help: String
  let schema: @Sendable () -> JSONValue
  /// Nil for a key that is left out. The second argument is an owner with nothing set.
  private(set) var write: @Sendable (Owner, Owner) -> JSONValue?
  private(set) var review: @Sendable (inout Owner) -> [Fault]
  private let value: @Sendable (Owner) -> JSONValue

  /// What reads one key into its owner.
  package typealias Reading = @Sendable (inout Owner, any ValueSource) throws(RenderError) -> Void

  /// Inlining turns the key path into a plain access.
  @inline(__always)
  convenience init<Value>(
    _ name: String, alias: String? = nil, _ path: WritableKeyPath<Owner, Value> & Sendable,
    _ form: Form<Value>, _ help: String
  ) {
    self.init(
      name: name, aliases: alias.map { [$0] } ?? [], help: help, schema: form.schema,
      read: { owner, source throws(RenderError) in owner[keyPath: path] = try form.read(source) },
      value: { form.write($0[keyPath: path]) },
      review: { owner in
        var value = owner[keyPath: path]
        let faults = form.review(&value)
        if !faults.isEmpty { owner[keyPath: path] = value }
        return faults
      })
  }

  private init(
    name: String, aliases: [String], help: String, schema: @escaping @Sendable () -> JSONValue,
    read: @escaping Reading, value: @escaping @Sendable (Owner) -> JSONValue,
    review: @escaping @Sendable (inout Owner) -> [Fault]
  ) {
    self.name = name
    self.aliases = aliases
    self.help = help
    self.schema = schema
    self.read = read
    self.value = value
    self.review = review
    write = { owner, blank in
      let written = value(owner)
      return written == value(blank) ? nil : written
    }
  }

  /// Writes the key whenever `condition` holds, also with its default value.
  func written(when condition: @escaping @Sendable (Owner) -> Bool = { _ in true }) -> Property {
    write = { [value] owner, _ in condition(owner) ? value(owner) : nil }
    return self
  }

  /// For another way to set what other rows write and check.
  func onlyRead() -> Property {
    review = { _ in [] }
    return written { _ in false }
  }

  /// For a key that its object must have.
  func required(_ message: String) -> Property {
    messageIfMissing = message
    return written()
  }

  /// For a key whose reading needs more than its own value. Earlier rows have been read by then.
  func reading(_ read: @escaping Reading) -> Property {
    self.read = read
    return self
  }

  /// The rows of an optional part whose keys stand among its owner's, as the shadow's do.
  @inline(__always)
  static func flattening<Part>(
    _ path: WritableKeyPath<Owner, Part?> & Sendable, _ table: Table<Part>
  ) -> [Property] {
    flattening(table, get: { $0[keyPath: path] }, set: { $0[keyPath: path] = $1 })
  }

  private static func flattening<Part>(
    _ table: Table<Part>, get: @escaping @Sendable (Owner) -> Part?,
    set: @escaping @Sendable (inout Owner, Part) -> Void
  ) -> [Property] {
    table.rows.map { row in
      let lifted = Property(
        name: row.name, aliases: row.aliases, help: row.help, schema: row.schema,
        read: { owner, source throws(RenderError) in
          var part = get(owner) ?? table.blank
          try row.read(&part, source)
          set(&owner, part)
        },
        value: { get($0).map(row.value) ?? .null },
        review: { owner in
          guard var part = get(owner) else { return [] }
          let faults = row.review(&part)
          if !faults.isEmpty { set(&owner, part) }
          return faults
        })
      lifted.write = { owner, _ in get(owner).flatMap { row.write($0, table.blank) } }
      return lifted
    }
  }
}
