import ViewTree

extension Workers {
  /// Makes items one after another, transforms them in parallel, and hands the results on in order.
  /// Each thread holds one item at a time. `produce` and `consume` never run on two threads at
  /// once.
  package func pipeline<Item, Output: Sendable>(
    count total: Int, produce: @escaping (_ index: Int) throws -> Item,
    transform: @Sendable (Item) throws -> Output, consume: @escaping (Output) throws -> Void
  ) throws(RenderError) {
    let source = Locked((next: 0, produce: produce))
    let sink = Locked((next: 0, waiting: [Int: Output](), consume: consume))
    try map(Array(0..<min(count, total))) { _ in
      defer { source.withLock { $0.next = total } }
      while let (index, item) = try Self.take(from: source, below: total) {
        let output = try transform(item)
        try sink.withLock { sink in
          sink.waiting[index] = output
          while let ready = sink.waiting.removeValue(forKey: sink.next) {
            try sink.consume(ready)
            sink.next += 1
          }
        }
      }
    }
  }

  private static func take<Item>(
    from source: Locked<(next: Int, produce: (Int) throws -> Item)>, below total: Int
  ) throws -> (index: Int, item: Item)? {
    try source.withLock { source in
      let index = source.next
      guard index < total else { return nil }
      // If it throws, no other thread may go on from the state that it leaves.
      source.next = total
      let item = try source.produce(index)
      source.next = index + 1
      return (index, item)
    }
  }
}
