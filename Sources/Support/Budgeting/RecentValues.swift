/// Values by their keys, up to a total size. The least recently used go first.
package struct RecentValues<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  /// What is held now.
  package private(set) var bytes = 0
  private let capacity: Int
  private var entries: [Key: (value: Value, bytes: Int, lastUse: Int)] = [:]
  private var clock = 0

  /// Makes an empty store of at most some bytes.
  package init(capacity: Int) { self.capacity = capacity }

  /// Looks a value up, which makes it the last to go.
  package mutating func use(_ key: Key) -> Value? {
    clock += 1
    entries[key]?.lastUse = clock
    return entries[key]?.value
  }

  /// Replaces what a key had. A value that is larger than the whole store is not kept.
  package mutating func keep(_ value: Value, ofBytes size: Int, for key: Key) {
    forget(key)
    guard size <= capacity else { return }
    clock += 1
    entries[key] = (value, size, clock)
    bytes += size
    while bytes > capacity, let oldest = entries.min(by: { $0.value.lastUse < $1.value.lastUse }) {
      forget(oldest.key)
    }
  }

  /// Does nothing for a key that has no value.
  package mutating func forget(_ key: Key) { bytes -= entries.removeValue(forKey: key)?.bytes ?? 0 }
}
