/// The keys of one kind of object in the scene format. They apply in the order of the rows,
/// whatever their order in a file.
package final class Table<Owner: Sendable>: Sendable {
  /// Swift wraps a bare function in a list in two more, which would show in the time to read.
  package struct Reading: Sendable {
    package let read: Property<Owner>.Reading
  }

  package let rows: [Property<Owner>]
  /// How each row is read, side by side for speed.
  package let readings: [Reading]
  /// The rows that an object must have.
  package let requiredRows: [Int]
  /// What holds between several keys.
  package let rule: (@Sendable (Owner) -> Fault?)?
  /// The owner before any key is read.
  let blank: Owner
  private let adapters: [@Sendable (Owner, Appearance) -> Owner?]
  private let rowsByFoldedName: [String: Int]

  init(blank: Owner, _ rows: [Property<Owner>], rule: (@Sendable (Owner) -> Fault?)? = nil) {
    self.blank = blank
    self.rows = rows
    self.rule = rule
    readings = rows.map { Reading(read: $0.read) }
    adapters = rows.compactMap { $0.adapt }
    requiredRows = rows.indices.filter { rows[$0].messageIfMissing != nil }
    var positions = [String: Int](minimumCapacity: rows.count)
    for (position, row) in rows.enumerated() {
      positions[row.name.foldedName] = position
      if let alias = row.alias { positions[alias.foldedName] = position }
    }
    rowsByFoldedName = positions
  }

  /// Every key that is read, with the aliases last.
  package var names: [String] { rows.map(\.name) + rows.compactMap(\.alias) }

  package func position(of key: String) -> Int? { rowsByFoldedName[key.foldedName] }

  package var properties: [String: JSONValue] {
    var properties: [String: JSONValue] = [:]
    for row in rows {
      let schema = row.schema().described(row.help)
      properties[row.name] = schema
      if let alias = row.alias { properties[alias] = schema }
    }
    return properties
  }

  package var schema: JSONValue {
    Schema.object(properties, required: requiredRows.map { rows[$0].name })
  }

  /// The owner with its colours as an appearance has them. Nil if that changes nothing.
  func adapt(_ owner: Owner, to appearance: Appearance) -> Owner? {
    adapters.reduce(nil) { changed, adapt in adapt(changed ?? owner, appearance) ?? changed }
  }

  /// The object, without the keys that have their default value, or that of `base`.
  func write(_ owner: Owner, over base: Owner? = nil) -> JSONValue {
    var members: [String: JSONValue] = [:]
    for row in rows { members[row.name] = row.write(owner, blank: base ?? blank) }
    return .object(members)
  }

  /// Holds an owner that was built in Swift to what reading would.
  func review(_ owner: inout Owner) -> [Fault] {
    var all: [Fault] = []
    for row in rows {
      let faults = row.review(&owner)
      if !faults.isEmpty { all += faults.map { $0.inside("." + row.name) } }
    }
    if let fault = rule?(owner) { all.append(fault) }
    return all
  }
}
