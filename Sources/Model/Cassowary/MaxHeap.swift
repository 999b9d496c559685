/// A binary heap of integers that gives the largest first.
struct MaxHeap {
  private var items: [Int] = []

  mutating func push(_ item: Int) {
    var index = items.count
    items.append(item)
    while index > 0, items[(index - 1) / 2] < item {
      items.swapAt(index, (index - 1) / 2)
      index = (index - 1) / 2
    }
  }

  mutating func pop() -> Int? {
    guard !items.isEmpty else { return nil }
    items.swapAt(0, items.count - 1)
    let largest = items.removeLast()
    var index = 0
    while 2 * index + 1 < items.count {
      var child = 2 * index + 1
      if child + 1 < items.count, items[child + 1] > items[child] { child += 1 }
      guard items[child] > items[index] else { break }
      items.swapAt(child, index)
      index = child
    }
    return largest
  }
}
