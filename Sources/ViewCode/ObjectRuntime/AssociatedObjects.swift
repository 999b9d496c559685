import WorkerThreads

public enum objc_AssociationPolicy: Sendable {
  case OBJC_ASSOCIATION_ASSIGN, OBJC_ASSOCIATION_RETAIN, OBJC_ASSOCIATION_RETAIN_NONATOMIC
  case OBJC_ASSOCIATION_COPY, OBJC_ASSOCIATION_COPY_NONATOMIC
}

public func objc_getAssociatedObject(_ object: Any, _ key: UnsafeRawPointer) -> Any? {
  associated(of: object as AnyObject, forKey: key)
}

/// Every policy keeps the value.
public func objc_setAssociatedObject(
  _ object: Any, _ key: UnsafeRawPointer, _ value: Any?, _ policy: objc_AssociationPolicy
) {
  setAssociated(value, of: object as AnyObject, forKey: key)
}

@discardableResult public func objc_sync_enter(_ object: Any) -> Int32 {
  synchronization.lock()
  return 0
}

@discardableResult public func objc_sync_exit(_ object: Any) -> Int32 {
  synchronization.unlock()
  return 0
}

@available(*, unavailable, message: "method swizzling needs Objective-C, and cannot be translated")
public func class_getInstanceMethod(_ type: AnyClass?, _ name: Selector) -> OpaquePointer? { nil }

private let synchronization = NSRecursiveLock()

private struct Associations: @unchecked Sendable {
  weak var owner: AnyObject?
  var values: [AnyHashable: Any] = [:]
}

private let table = Locked((entries: [ObjectIdentifier: Associations](), sweepsAt: 64))

func associated(of object: AnyObject, forKey key: AnyHashable) -> Any? {
  table.withLock { $0.entries[ObjectIdentifier(object)] }.flatMap {
    $0.owner === object ? $0.values[key] : nil
  }
}

/// Nothing tells of an owner's end, so the table is swept whenever it has doubled.
func setAssociated(_ value: Any?, of object: AnyObject, forKey key: AnyHashable) {
  var entry =
    table.withLock { $0.entries[ObjectIdentifier(object)] }.flatMap {
      $0.owner === object ? $0 : nil
    } ?? Associations(owner: object)
  entry.values[key] = value
  // What goes is released outside the lock, since its `deinit` may come back here.
  _ = table.withLock { table -> [Associations?] in
    let old = table.entries.updateValue(entry, forKey: ObjectIdentifier(object))
    guard table.entries.count >= table.sweepsAt else { return [old] }
    let all = table.entries
    table.entries = all.filter { $0.value.owner != nil }
    table.sweepsAt = 2 * table.entries.count + 64
    return [old] + all.values.map { $0 }
  }
}
