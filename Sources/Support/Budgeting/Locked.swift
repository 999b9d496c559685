import Glibc

/// A POSIX mutex. The standard `Mutex` hands over inside the kernel, where ThreadSanitizer cannot
/// follow.
package final class Lock: @unchecked Sendable {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)

  package init() { pthread_mutex_init(mutex, nil) }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  /// Runs `body` while the mutex is held.
  package func withLock<Result, Failure>(_ body: () throws(Failure) -> Result) throws(Failure)
    -> Result
  {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return try body()
  }
}

/// A value behind a mutex.
package final class Locked<Value>: @unchecked Sendable {
  private let lock = Lock()
  private var value: Value

  /// Puts a value behind a new mutex.
  package init(_ value: Value) { self.value = value }

  /// Lends the value while the mutex is held.
  package func withLock<Result, Failure>(_ body: (inout Value) throws(Failure) -> Result)
    throws(Failure) -> Result
  {
    try lock.withLock { () throws(Failure) in try body(&value) }
  }
}
