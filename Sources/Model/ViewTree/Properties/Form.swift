/// A type of value in the scene format, with its range: how it is read, written, checked and
/// described.
struct Form<Value>: Sendable {
  typealias Reading = @Sendable (any ValueSource) throws(RenderError) -> Value

  var schema: @Sendable () -> JSONValue
  var read: Reading
  var write: @Sendable (Value) -> JSONValue
  /// Checks a value that was built in Swift. It corrects what only earns a warning.
  var review: @Sendable (inout Value) -> [Fault] = { _ in [] }
  /// The value with its colours as an appearance has them, or nil if that changes nothing. It is
  /// not set for a type without colours.
  var adapt: (@Sendable (Value, Appearance) -> Value?)?
}

extension Form {
  /// Narrows the range, for JSON and for Swift alike. `bounds` tells the schema of it.
  func requiring(
    _ expectation: String, bounds: @escaping @autoclosure @Sendable () -> [String: JSONValue] = [:],
    _ holds: @escaping @Sendable (Value) -> Bool
  ) -> Form {
    Form(
      schema: { schema().adding(bounds()) },
      read: { [read] source throws(RenderError) in
        let value = try read(source)
        guard holds(value) else { throw source.expected(expectation) }
        return value
      },
      write: write,
      review: { value in
        let faults = review(&value)
        if !faults.isEmpty || holds(value) { return faults }
        return [.error("expected \(expectation), but found \(write(value).summary)")]
      },
      adapt: adapt)
  }

  /// Refuses what JSON cannot spell: infinity and NaN.
  func finite(_ isFinite: @escaping @Sendable (Value) -> Bool) -> Form {
    var form = self
    form.review = { value in
      isFinite(value) ? [] : [.error("expected finite numbers, but found \(write(value).summary)")]
    }
    return form
  }

  /// The same, with another way to read it.
  func reading(_ read: @escaping Reading) -> Form {
    Form(schema: schema, read: read, write: write, review: review, adapt: adapt)
  }

  /// The same, with another schema.
  func described(by schema: @escaping @autoclosure @Sendable () -> JSONValue) -> Form {
    Form(schema: schema, read: read, write: write, review: review, adapt: adapt)
  }

  /// The same, for a property that may be nil.
  static func optional<Wrapped>(_ form: Form<Wrapped>) -> Form where Value == Wrapped? {
    Form(
      schema: form.schema,
      read: { source throws(RenderError) in try form.read(source) },
      write: { $0.map(form.write) ?? .null },
      review: { value in
        guard var wrapped = value else { return [] }
        let faults = form.review(&wrapped)
        if !faults.isEmpty { value = wrapped }
        return faults
      },
      adapt: form.adapt.map { adapt in
        { @Sendable value, appearance in value.flatMap { adapt($0, appearance) }.map { $0 } }
      })
  }

  /// A list. `kind` names the items where the brackets are needed; without it a lone item will do.
  static func list<Item>(_ item: Form<Item>, of kind: String? = nil) -> Form where Value == [Item] {
    Form(
      schema: { Schema.list(item.schema()) },
      read: { source throws(RenderError) in
        if let items = try source.items() { return try items.map(item.read) }
        if let kind { throw source.expected("a list of \(kind)") }
        return [try item.read(source)]
      },
      write: { .array($0.map(item.write)) },
      review: { items in
        var all: [Fault] = []
        for index in items.indices {
          // Changing a copy keeps a sound list shared with its caller's.
          var value = items[index]
          let faults = item.review(&value)
          if faults.isEmpty { continue }
          items[index] = value
          all += faults.map { $0.inside("[\(index)]") }
        }
        return all
      },
      adapt: item.adapt.map { adapt in
        { @Sendable items, appearance in
          let changed = items.map { adapt($0, appearance) }
          return changed.allSatisfy { $0 == nil } ? nil : zip(changed, items).map { $0 ?? $1 }
        }
      })
  }

  /// An object with a table of its own.
  static func object(_ table: @escaping @autoclosure @Sendable () -> Table<Value>) -> Form
  where Value: Sendable {
    Form(
      schema: { table().schema },
      read: { source throws(RenderError) in
        var value = table().blank
        try source.fill(&value, by: table())
        return value
      },
      write: { table().write($0) },
      review: { table().review(&$0) },
      adapt: { table().adapt($0, to: $1) })
  }
}
