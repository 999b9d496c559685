import ViewDiagnostics

/// Values that stay for as long as they are used between one sweep and the next.
package struct GenerationalCache<Key: Hashable, Value> {
  private var used: [Key: Value] = [:]
  private var unused: [Key: Value] = [:]

  package init() {}

  /// Finds a value, which then outlives the next sweep.
  package mutating func use(_ key: Key) -> Value? {
    if let value = used[key] { return value }
    guard let value = unused.removeValue(forKey: key) else { return nil }
    used[key] = value
    return value
  }

  /// Finds a value, or makes and keeps it.
  package mutating func value(for key: Key, orMake make: () throws(RenderError) -> Value)
    throws(RenderError) -> Value
  {
    let value = if let known = use(key) { known } else { try make() }
    used[key] = value
    return value
  }

  package mutating func keep(_ value: Value, for key: Key) { used[key] = value }

  /// Drops the values that were not used since the last sweep.
  package mutating func sweep() {
    unused = used
    used = [:]
  }
}
