import CSystem
import Glibc
import ViewTree

/// A POSIX thread. Dispatch's pool cannot be used: its monitor traps in a sandboxed worker.
package struct Thread {
  private final class Body {
    let run: () -> Void

    init(_ run: @escaping () -> Void) { self.run = run }
  }

  private var handle = pthread_t()

  /// Nil if the system has no room for it. Without `stackBytes`, its stack follows `ulimit -s`, and
  /// it starts on another core.
  private init?(stackBytes: Int? = nil, _ run: @escaping () -> Void) {
    let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { body in
      if let body { Unmanaged<Body>.fromOpaque(body).takeRetainedValue().run() }
      return nil
    }
    let body = Unmanaged.passRetained(Body(run))
    let result: Int32
    if let stackBytes {
      var attributes = pthread_attr_t()
      pthread_attr_init(&attributes)
      defer { pthread_attr_destroy(&attributes) }
      pthread_attr_setstacksize(&attributes, stackBytes)
      result = pthread_create(&handle, &attributes, start, body.toOpaque())
    } else {
      result = system_start_thread_beside(&handle, start, body.toOpaque())
    }
    guard result == 0 else {
      body.release()
      return nil
    }
  }

  /// Starts a thread that nobody waits for.
  package static func detach(_ run: @escaping @Sendable () -> Void) throws(RenderError) {
    guard let thread = Thread(stackBytes: 1 << 20, run) else {
      throw RenderError(.system, "cannot start a thread")
    }
    pthread_detach(thread.handle)
  }

  /// Runs `body` on up to `count` new threads and waits for them. Gives the number that started.
  @discardableResult
  static func run(_ body: () -> Void, count: Int, stackBytes: Int?, meanwhile: () -> Void = {})
    -> Int
  {
    withoutActuallyEscaping(body) { body in
      let threads = (0..<max(0, count)).compactMap { _ in Thread(stackBytes: stackBytes, body) }
      meanwhile()
      for thread in threads { pthread_join(thread.handle, nil) }
      return threads.count
    }
  }
}
