import CSystem
import ViewDiagnostics

/// The stack that work on a deep tree needs, whatever the caller's thread or `ulimit -s` has.
package struct DeepStack: Sendable {
  let bytes: Int

  // A level of views takes about half of this at most.
  #if DEBUG
    private static let bytesPerLevel = 96 << 10
  #else
    private static let bytesPerLevel = 28 << 10
  #endif

  package init(levels: Int) { bytes = levels > 12 ? (1 << 20) + levels * Self.bytesPerLevel : 0 }

  /// Runs work that recurses through the tree, on this thread if its stack is large enough.
  package func run<Value>(_ body: () throws(RenderError) -> Value) throws(RenderError) -> Value {
    guard bytes > 0, bytes > system_stack_left() else { return try body() }
    var result: Result<Value, RenderError> = .failure(
      RenderError(.limit, "there is not enough memory for a tree of this depth"))
    _ = ThreadPool.run(stackBytes: bytes) { result = Result(catching: body) }
    return try result.get()
  }
}
