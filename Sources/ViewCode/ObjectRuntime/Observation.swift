public struct NSKeyValueObservingOptions: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let new = Self(rawValue: 1), old = Self(rawValue: 2), initial = Self(rawValue: 4)
}

public enum NSKeyValueChangeKey: Sendable { case newKey, oldKey }

public struct NSKeyValueObservedChange<Value> {
  public let newValue, oldValue: Value?
}

/// Watches a value for as long as it is kept.
public final class NSKeyValueObservation: NSObject {
  fileprivate var check: (() -> Void)?

  public func invalidate() { check = nil }
}

/// An object that can be told of changes by key path.
public protocol KeyValueObserver: NSObject {
  func observeValue(
    forKeyPath keyPath: String?, of object: Any?, change: [NSKeyValueChangeKey: Any]?,
    context: UnsafeMutableRawPointer?)
}

/// The observations of one object. No setter can be intercepted here, so the object has them compare
/// their values whenever it moves, changes its size or is laid out.
public final class Observers {
  private struct Entry {
    weak var observation: NSKeyValueObservation?
    /// An observation by name is kept until it is removed.
    var named: (observer: ObjectIdentifier, keyPath: String, observation: NSKeyValueObservation)?
  }

  private var entries: [Entry] = []

  package init() {}

  package func check() { for entry in entries { entry.observation?.check?() } }

  fileprivate func add<Value>(
    name: (ObjectIdentifier, String)?, options: NSKeyValueObservingOptions,
    read: @escaping () -> Value?, tell: @escaping (Value?, Value?) -> Void
  ) -> NSKeyValueObservation {
    let observation = NSKeyValueObservation()
    var known = read()
    observation.check = {
      let (old, new) = (known, read())
      guard String(reflecting: new) != String(reflecting: old) else { return }
      known = new
      tell(options.contains(.new) ? new : nil, options.contains(.old) ? old : nil)
    }
    entries.removeAll { $0.observation == nil }
    entries.append(Entry(observation: observation, named: name.map { ($0, $1, observation) }))
    if options.contains(.initial) { tell(options.contains(.new) ? known : nil, nil) }
    return observation
  }

  fileprivate func remove(_ observer: NSObject, keyPath: String) {
    entries.removeAll {
      $0.named?.observer == ObjectIdentifier(observer) && $0.named?.keyPath == keyPath
    }
  }
}

/// A view or a layer.
public protocol KeyValueObservable: NSObject {
  var _observers: Observers { get }
}

extension KeyValueObservable {
  public func observe<Value>(
    _ keyPath: KeyPath<Self, Value>, options: NSKeyValueObservingOptions = [],
    changeHandler: @escaping (Self, NSKeyValueObservedChange<Value>) -> Void
  ) -> NSKeyValueObservation {
    _observers.add(name: nil, options: options, read: { [weak self] in self?[keyPath: keyPath] }) {
      [weak self] new, old in
      if let self { changeHandler(self, NSKeyValueObservedChange(newValue: new, oldValue: old)) }
    }
  }

  public func addObserver(
    _ observer: any KeyValueObserver, forKeyPath keyPath: String,
    options: NSKeyValueObservingOptions = [], context: UnsafeMutableRawPointer?
  ) {
    _ = _observers.add(
      name: (ObjectIdentifier(observer), keyPath), options: options,
      read: { [weak self] in self?.value(forKeyPath: keyPath) }
    ) {
      [weak self, weak observer] new, old in
      let change: [NSKeyValueChangeKey: Any?] = [.newKey: new, .oldKey: old]
      observer?.observeValue(
        forKeyPath: keyPath, of: self, change: change.compactMapValues { $0 }, context: context)
    }
  }

  public func removeObserver(
    _ observer: NSObject, forKeyPath keyPath: String, context: UnsafeMutableRawPointer? = nil
  ) {
    _observers.remove(observer, keyPath: keyPath)
  }
}
