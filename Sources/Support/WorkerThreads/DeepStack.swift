import CSystem
import ViewTree

/// Threads with room on their stacks for a deep tree, whatever the caller's thread or `ulimit -s`
/// has.
package struct DeepStack: Sendable {
  private let bytes: Int

  // About twice the most that a level of views takes.
  #if DEBUG
    private static let bytesPerLevel = 96 << 10
  #else
    private static let bytesPerLevel = 28 << 10
  #endif

  /// Nil where the threads at hand have room enough.
  package init?(levels: Int) {
    bytes = (1 << 20) + levels * Self.bytesPerLevel
    guard levels > 12, bytes > system_stack_room() else { return nil }
  }

  /// Runs `body` on some threads at once, and waits for them.
  func run(threads count: Int, _ body: () -> Void) throws(RenderError) {
    guard Thread.run(body, count: count, stackBytes: bytes) > 0 else {
      throw RenderError(.limit, "there is not enough memory for a tree of this depth")
    }
  }
}

extension DeepStack? {
  /// Runs work that recurses through the tree, on this thread if it has the room.
  package func run<Value>(_ body: () throws(RenderError) -> Value) throws(RenderError) -> Value {
    guard let stack = self else { return try body() }
    var result: Result<Value, RenderError> = .failure(RenderError(.system, "a thread did not run"))
    try stack.run(threads: 1) { result = Result(catching: body) }
    return try result.get()
  }
}
