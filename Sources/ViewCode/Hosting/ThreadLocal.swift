import Glibc

/// A value that each thread has for itself.
package struct ThreadLocal<Value>: Sendable {
  private final class Box { var value: Value? }

  private var key = pthread_key_t()

  package init() { pthread_key_create(&key, releaseBox) }

  package var value: Value? {
    get { box.value }
    nonmutating set { box.value = newValue }
  }

  private var box: Box {
    if let known = pthread_getspecific(key) {
      return Unmanaged.fromOpaque(known).takeUnretainedValue()
    }
    let box = Box()
    pthread_setspecific(key, Unmanaged.passRetained(box).toOpaque())
    return box
  }
}

private let releaseBox: @convention(c) (UnsafeMutableRawPointer?) -> Void = { box in
  if let box { Unmanaged<AnyObject>.fromOpaque(box).release() }
}
