import ViewTree

/// The members of one object, in the order of its table's rows. They lie on the stack.
struct OrderedMembers: ~Copyable {
  struct Member {
    let row: Int
    let value: JSON
  }

  private let storage: UnsafeMutableBufferPointer<Member>
  private(set) var count = 0

  /// Lends an empty list with room for `capacity` different rows.
  @inline(__always)
  static func withRoom(
    for capacity: Int, _ body: (inout OrderedMembers) throws(RenderError) -> Void
  ) throws(RenderError) {
    try withUnsafeTemporaryAllocation(of: Member.self, capacity: capacity) {
      storage throws(RenderError) in
      var members = OrderedMembers(storage: storage)
      try body(&members)
    }
  }

  subscript(index: Int) -> Member { storage[index] }

  /// Gives false if the value displaced another of the same row.
  mutating func insert(_ value: JSON, row: Int) -> Bool {
    var index = count
    while index > 0, storage[index - 1].row > row { index -= 1 }
    if index > 0, storage[index - 1].row == row {
      storage[index - 1] = Member(row: row, value: value)
      return false
    }
    precondition(count < storage.count)
    for later in (index..<count).reversed() { storage[later + 1] = storage[later] }
    storage[index] = Member(row: row, value: value)
    count += 1
    return true
  }
}
