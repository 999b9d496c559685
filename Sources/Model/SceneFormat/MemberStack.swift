/// The members of the objects that are being read, each object's in the order of its table's rows.
///
/// One array serves all of them, so that an object costs no allocation.
struct MemberStack {
  struct Member {
    let row: Int
    let value: JSON
  }

  private var members: [Member] = []

  var count: Int { members.count }

  subscript(index: Int) -> Member { members[index] }

  /// Adds to the object that begins at `start`. False if the value displaced another of the same row.
  mutating func insert(_ value: JSON, row: Int, from start: Int) -> Bool {
    let member = Member(row: row, value: value)
    var index = members.count
    while index > start, members[index - 1].row > row { index -= 1 }
    if index > start, members[index - 1].row == row {
      members[index - 1] = member
      return false
    }
    members.append(member)
    for later in (index..<members.count - 1).reversed() { members.swapAt(later, later + 1) }
    return true
  }

  mutating func removeAll(from start: Int) { members.removeLast(members.count - start) }
}
