/// Values that are kept for as long as every frame uses them.
package struct FrameCache<Key: Hashable, Value> {
  private var used: [Key: Value] = [:]
  private var unused: [Key: Value] = [:]

  /// Makes an empty cache.
  package init() {}

  /// Finds a value, which is then kept for the next frame too.
  package mutating func use(_ key: Key) -> Value? {
    if let value = used[key] { return value }
    guard let value = unused.removeValue(forKey: key) else { return nil }
    used[key] = value
    return value
  }

  /// Adds a value, or replaces it.
  package mutating func keep(_ value: Value, for key: Key) { used[key] = value }

  /// Drops what the frame did not use.
  package mutating func endFrame() {
    unused = used
    used = [:]
  }
}
