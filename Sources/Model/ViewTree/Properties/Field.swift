/// A value somewhere inside an owner, such as `font.size` of a view, with its type hidden.
package struct Field<Owner>: Sendable {
  /// Whether it holds text, which a change gives as it is and not as JSON.
  package let isText: Bool
  package internal(set) var read:
    @Sendable (inout Owner, any ValueSource) throws(RenderError) -> Void
  var parts: Parts<Owner>?
  /// `slot` is nil if it cannot be animated.
  var slot: Slot<Owner>?

  /// The same field, for a value that holds its owner.
  func seen<Whole>(through lens: Lens<Whole, Owner>) -> Field<Whole> {
    Field<Whole>(
      isText: isText,
      read: { whole, source throws(RenderError) in
        guard var owner = lens.get(whole) else { throw source.failure(lens.absence) }
        try source.count(parts: lens.cost(whole))
        try read(&owner, source)
        lens.set(&whole, owner)
      },
      parts: parts?.seen(through: lens), slot: slot?.seen(through: lens))
  }
}

/// The fields inside a value, by name.
struct Parts<Owner>: Sendable {
  /// The names of the fields, for a message.
  let names: @Sendable () -> [String]
  let find: @Sendable (_ name: String) -> Field<Owner>?

  func seen<Whole>(through lens: Lens<Whole, Owner>) -> Parts<Whole> {
    Parts<Whole>(names: names) { find($0)?.seen(through: lens) }
  }
}

extension Parts {
  /// A fixed set of them.
  static func named(_ fields: @escaping @Sendable () -> KeyValuePairs<String, Field<Owner>>)
    -> Parts
  {
    Parts(names: { fields().map(\.key) }) { name in
      fields().first { $0.key.foldedName == name.foldedName }?.value
    }
  }
}

/// The way to a part of a whole, and back.
struct Lens<Whole, Part>: Sendable {
  let get: @Sendable (Whole) -> Part?
  let set: @Sendable (inout Whole, Part) -> Void
  /// What a change is told if `get` finds nothing.
  var absence = "there is no value yet, so change the whole and not a part"
  /// The list items that setting copies.
  var cost: @Sendable (Whole) -> Int = { _ in 0 }
}

extension Lens {
  init(_ path: WritableKeyPath<Whole, Part> & Sendable) {
    self.init(get: { $0[keyPath: path] }, set: { $0[keyPath: path] = $1 })
  }

  static func item(_ index: Int) -> Lens where Whole == [Part] {
    Lens(
      get: { $0.indices.contains(index) ? $0[index] : nil }, set: { $0[index] = $1 },
      absence: "the list has no item \(index); the first is 0", cost: { $0.count })
  }
}

extension Table {
  /// The field at the end of some keys, such as `font` and `size`.
  package func field(at keys: [String]) throws(RenderError) -> Field<Owner> {
    var field = Field<Owner>(isText: false, read: { _, _ in }, parts: parts)
    for (level, key) in keys.enumerated() {
      guard let parts = field.parts else {
        throw RenderError(.scene, "\(keys[level - 1].quoted) has no part \(key.quoted)")
      }
      guard let part = parts.find(key) else {
        throw RenderError(.scene, "unknown key \(key.quoted)" + key.suggestion(from: parts.names()))
      }
      field = part
    }
    return field
  }

  var parts: Parts<Owner> {
    Parts(names: { self.names }) { self.position(of: $0).map { self.rows[$0].field } }
  }
}
