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
  /// Whether a change gives the value as it is, and not as JSON.
  var isText = false
  /// What a change can reach inside the value.
  var parts: Parts<Value>?
  /// What a change to a part starts from, where there is no value yet.
  var blank: (@Sendable () -> Value)?
  /// `conversion` is nil for a type that cannot be animated.
  var conversion: Conversion<Value>?

  /// The whole value, as a change or an animation sees it.
  var field: Field<Value> {
    Field(
      isText: isText, read: { value, source throws(RenderError) in value = try read(source) },
      parts: parts, slot: conversion?.slot)
  }

  /// The same, where it lies inside something.
  func at<Whole>(_ path: WritableKeyPath<Whole, Value> & Sendable) -> Field<Whole> {
    field.seen(through: Lens(path))
  }
}

extension Form {
  /// Narrows the range, for JSON and for Swift alike. `bounds` tells the schema of it.
  func requiring(
    _ expectation: String, bounds: @escaping @autoclosure @Sendable () -> [String: JSONValue] = [:],
    _ holds: @escaping @Sendable (Value) -> Bool
  ) -> Form {
    var form = described(by: schema().adding(bounds()))
    form.read = { [read] source throws(RenderError) in
      let value = try read(source)
      guard holds(value) else { throw source.expected(expectation) }
      return value
    }
    form.review = { value in
      let faults = review(&value)
      if !faults.isEmpty || holds(value) { return faults }
      return [.error("expected \(expectation), but found \(write(value).summary)")]
    }
    form.conversion?.unwrap = { [conversion] in
      conversion?.unwrap($0).flatMap { holds($0) ? $0 : nil }
    }
    return form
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
    var form = self
    form.read = read
    return form
  }

  /// The same, with another schema.
  func described(by schema: @escaping @autoclosure @Sendable () -> JSONValue) -> Form {
    var form = self
    form.schema = schema
    return form
  }

  /// The same, for a property that may be nil.
  static func optional<Wrapped>(_ form: Form<Wrapped>) -> Form where Value == Wrapped? {
    Form(
      schema: form.schema, read: { source throws(RenderError) in try form.read(source) },
      write: { $0.map(form.write) ?? .null },
      review: { value in
        guard var wrapped = value else { return [] }
        let faults = form.review(&wrapped)
        if !faults.isEmpty { value = wrapped }
        return faults
      },
      adapt: form.adapt.map { adapt in
        { @Sendable value, appearance in value.flatMap { adapt($0, appearance) }.map { $0 } }
      },
      isText: form.isText,
      parts: form.parts?.seen(through: Lens(get: { $0 ?? form.blank?() }, set: { $0 = $1 })),
      conversion: form.conversion?.optional)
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
      },
      parts: Parts(names: { ["0", "1", "2…"] }) { name in
        Int(name).map { item.field.seen(through: .item($0)) }
      }, conversion: item.conversion?.list)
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
      adapt: { table().adapt($0, to: $1) },
      parts: Parts(names: { table().names }) { table().parts.find($0) }, blank: { table().blank })
  }

  /// An object, or only the name of its file.
  static func objectOrFile(_ table: Table<Value>, _ named: @escaping @Sendable (String) -> Value)
    -> Form
  where Value: Sendable {
    let whole = object(table)
    return whole.reading { source throws(RenderError) in
      try source.isObject ? whole.read(source) : named(Form<String>.asset.read(source))
    }.described(by: ["anyOf": [Schema.text, table.schema]])
  }

  /// The same, for a key that no animation may have.
  var fixed: Form {
    var form = self
    form.conversion = nil
    return form
  }
}
