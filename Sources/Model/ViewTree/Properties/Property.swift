/// One key of an object in the scene format. The row drives reading, writing, checking and the
/// schema.
package struct Property<Owner: Sendable>: Sendable {
  /// What reads one key into its owner.
  package typealias Reading = @Sendable (inout Owner, any ValueSource) throws(RenderError) -> Void

  package let name: String
  /// Another name that is read.
  package let alias: String?
  /// The message for an object that lacks the key, if it must have it.
  package private(set) var messageIfMissing: String?
  let help: String
  let schema: @Sendable () -> JSONValue
  private(set) var read: Reading
  private(set) var review: @Sendable (inout Owner) -> [Fault]
  /// `adapt` is nil for a key without colours.
  let adapt: (@Sendable (Owner, Appearance) -> Owner?)?
  /// Made on demand, since most runs change and animate nothing.
  private var makeField: @Sendable () -> Field<Owner>
  private var value: @Sendable (Owner) -> JSONValue
  /// Without this test, the key is written unless it has its default value.
  private var isWritten: (@Sendable (Owner) -> Bool)?

  /// The key, as a change or an animation sees it.
  var field: Field<Owner> {
    var field = makeField()
    field.read = read
    return field
  }

  /// Gives nil for a key that is left out. `blank` is an owner with nothing set.
  func write(_ owner: Owner, blank: Owner) -> JSONValue? {
    if let isWritten { return isWritten(owner) ? value(owner) : nil }
    let written = value(owner)
    return written == value(blank) ? nil : written
  }

  /// Writes the key whenever `condition` holds, also with its default value.
  func written(when condition: @escaping @Sendable (Owner) -> Bool = { _ in true }) -> Property {
    var row = self
    row.isWritten = condition
    return row
  }

  /// Lets the key be left out while `condition` fails, though no scene can spell that value.
  func present(when condition: @escaping @Sendable (Owner) -> Bool) -> Property {
    var row = written(when: condition)
    row.review = { [review] owner in condition(owner) ? review(&owner) : [] }
    return row
  }

  /// Lets changes and animations reach the key in another way than the whole is stored.
  func changing<Value>(_ form: Form<Value>, at path: WritableKeyPath<Owner, Value> & Sendable)
    -> Property
  {
    var row = self
    row.makeField = { form.at(path) }
    return row
  }

  /// Makes the key another way to set what other rows write and check.
  func onlyRead() -> Property {
    var row = written { _ in false }
    row.review = { _ in [] }
    return row
  }

  /// Makes the key one that its object must have.
  func required(_ message: String) -> Property {
    var row = written()
    row.messageIfMissing = message
    return row
  }

  /// Writes a key that needs more than its own value.
  func writing(_ value: @escaping @Sendable (Owner) -> JSONValue) -> Property {
    var row = self
    row.value = value
    return row
  }

  /// Reads a key that needs more than its own value. Earlier rows have been read by then.
  func reading(_ read: @escaping Reading) -> Property {
    var row = self
    row.read = read
    return row
  }
}

extension Property {
  init<Value>(
    _ name: String, alias: String? = nil, _ path: WritableKeyPath<Owner, Value> & Sendable,
    _ form: Form<Value>, _ help: String
  ) {
    self.init(
      name: name, alias: alias, help: help, schema: form.schema,
      read: { [read = form.read] owner, source throws(RenderError) in
        owner[keyPath: path] = try read(source)
      },
      review: { owner in
        var value = owner[keyPath: path]
        let faults = form.review(&value)
        if !faults.isEmpty { owner[keyPath: path] = value }
        return faults
      },
      adapt: form.adapt.map { adapt in
        { @Sendable owner, appearance in
          adapt(owner[keyPath: path], appearance).map { value in
            var changed = owner
            changed[keyPath: path] = value
            return changed
          }
        }
      },
      makeField: { form.at(path) },
      value: { form.write($0[keyPath: path]) })
  }
}

extension Property<View> {
  /// The rows of an optional part whose keys stand among the view's, as the shadow's do. `swap`
  /// exchanges the part for another, so that it can be changed without a copy.
  @inline(__always)
  static func flattening<Part>(
    _ table: Table<Part>, get: @escaping @Sendable (borrowing View) -> Part?,
    swap: @escaping @Sendable (inout ViewExtras.Values, inout Boxed<Part>) -> Void
  ) -> [Property] {
    @Sendable func set(_ view: inout View, _ part: Part) {
      var box = Boxed(wrappedValue: part)
      swap(&view.extras.unique().values, &box)
    }
    let lens = Lens<View, Part>(get: { get($0) ?? table.blank }, set: set)
    return table.rows.map { row in
      Property(
        name: row.name, alias: row.alias, help: row.help, schema: row.schema,
        read: { [read = row.read] view, source throws(RenderError) in
          let storage = view.extras.unique()
          var box = Boxed<Part>()
          swap(&storage.values, &box)
          defer { swap(&storage.values, &box) }
          try box.change(from: table.blank) { part throws(RenderError) in try read(&part, source) }
        },
        review: { view in
          guard var part = get(view) else { return [] }
          let faults = row.review(&part)
          if !faults.isEmpty { set(&view, part) }
          return faults
        },
        adapt: row.adapt.map { adapt in
          { @Sendable view, appearance in
            guard let part = get(view), let adapted = adapt(part, appearance) else { return nil }
            var changed = view
            set(&changed, adapted)
            return changed
          }
        },
        makeField: { row.field.seen(through: lens) },
        value: { view in get(view).flatMap { row.write($0, blank: table.blank) } ?? .null })
    }
  }
}
