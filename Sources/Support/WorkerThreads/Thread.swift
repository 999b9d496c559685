import Glibc
import ViewTree

/// A thread whose stack does not depend on `ulimit -s`.
package struct Thread {
  private final class Body {
    let run: () -> Void

    init(_ run: @escaping () -> Void) { self.run = run }
  }

  private var handle = pthread_t()

  /// Nil if the system has no room for it.
  init?(stackBytes: Int, _ run: @escaping () -> Void) {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, stackBytes)
    let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { body in
      if let body { Unmanaged<Body>.fromOpaque(body).takeRetainedValue().run() }
      return nil
    }
    let body = Unmanaged.passRetained(Body(run))
    guard pthread_create(&handle, &attributes, start, body.toOpaque()) == 0 else {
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

  func join() { pthread_join(handle, nil) }
}
