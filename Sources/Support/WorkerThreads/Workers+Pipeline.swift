import ViewDiagnostics

extension Workers {
  /// Makes items one after another, transforms them in parallel, and hands the results on in order.
  /// Each thread holds one item at a time. `produce` and `consume` never run on two threads at
  /// once.
  package func pipeline<Item, Output: Sendable>(
    count total: Int, produce: @escaping (_ index: Int) throws -> Item,
    transform: @Sendable (Item) throws -> Output, consume: @escaping (Output) throws -> Void
  ) throws(RenderError) {
    // A thread that finds the producer in use leaves, so that the producer's own loops can have it.
    let source = Locked<(next: Int, produce: (Int) throws -> Item)?>(total > 0 ? (0, produce) : nil)
    let sink = Locked((next: 0, waiting: [Int: Output](), consume: consume))
    let failure = FirstFailure()
    loop { loop in
      guard !failure.hasHappened, let (index, produce) = source.withLock({ $0.take() }) else {
        return false
      }
      return failure.attempt(index) {
        try budget.checkDeadline()
        let item = try produce(index)
        if index + 1 < total {
          source.withLock { $0 = (index + 1, produce) }
          loop.recruit(1)
        }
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
    try failure.check()
  }
}
