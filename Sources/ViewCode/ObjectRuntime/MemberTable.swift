import Hosting
import WorkerThreads

/// The members of classes by their names, for selectors, outlets and keys. Translated sources fill it
/// and call it, and no other code needs to.
public enum MemberTable {
  /// There is no such member, or it takes another type.
  public struct Missing: Error { public init() {} }

  public struct Arguments {
    fileprivate let values: [Any?]

    public func value<Value>(_ index: Int) throws -> Value {
      try converted(index < values.count ? values[index] : nil)
    }
  }

  /// A property takes no argument to be read, and one to be set.
  private struct Member: @unchecked Sendable {
    let name: String
    let run: (AnyObject, Arguments) throws -> Any?
  }

  private static let members = Locked([ObjectIdentifier: [Member]]())

  // Objective-C checks no actor, so neither does a call by name.
  public static func add<Object: AnyObject>(
    method: String, call: @escaping @MainActor (Object, Arguments) throws -> Any
  ) {
    add(method, run: unsafeBitCast(call, to: ((Object, Arguments) throws -> Any).self))
  }

  public static func add<Object: AnyObject, Value>(
    key: String, get: @escaping @MainActor (Object) -> Value,
    set: (@MainActor (Object, Value) -> Void)?
  ) {
    let (read, write) = (
      unsafeBitCast(get, to: ((Object) -> Value).self),
      unsafeBitCast(set, to: ((Object, Value) -> Void)?.self)
    )
    add(key) { (object: Object, arguments) -> Any? in
      guard !arguments.values.isEmpty else { return flattened(read(object)) }
      guard let write else { throw Missing() }
      return write(object, try arguments.value(0))
    }
  }

  package static func add<Object: AnyObject, Value>(
    _ key: String, _ path: ReferenceWritableKeyPath<Object, Value>
  ) {
    nonisolated(unsafe) let path = path
    add(
      key: key, get: { (object: Object) -> Value in object[keyPath: path] },
      set: { (object: Object, value: Value) in object[keyPath: path] = value })
  }

  private static func add<Object: AnyObject>(
    _ name: String, run: @escaping (Object, Arguments) throws -> Any?
  ) {
    let member = Member(name: name) { try run(unsafeDowncast($0, to: Object.self), $1) }
    members.withLock { $0[ObjectIdentifier(Object.self), default: []].append(member) }
  }

  /// The full name of the method that a selector finds.
  public static func method(_ selector: Selector, of object: Any?) -> String? {
    member(of: object) { $0.hasSuffix(")") && selector.names($0) }?.name
  }

  public static func send<Result>(_ selector: Selector, to object: Any, with values: [Any?]) throws
    -> Result
  {
    try converted(
      run(member(of: object) { $0.hasSuffix(")") && selector.names($0) }, on: object, with: values))
  }

  /// Objective-C would end the program where this reports.
  @discardableResult package static func perform(
    _ selector: Selector, on object: Any, with values: Any?...
  ) -> Any? {
    do {
      return try send(selector, to: object, with: values) as Any
    } catch {
      Host.report(
        "\(type(of: object)) has no method \(selector) that UIKitSources translated and that takes these arguments"
      )
      return nil
    }
  }

  /// Reads a key, or sets it to the one value. Objective-C's name for `isHidden` is `hidden`.
  package static func access(_ key: String, of object: Any, with values: [Any?]) throws -> Any? {
    let flag = "is" + key.prefix(1).uppercased() + key.dropFirst()
    return try run(member(of: object) { $0 == key || $0 == flag }, on: object, with: values)
  }

  private static func run(_ member: Member?, on object: Any, with values: [Any?]) throws -> Any? {
    guard let member else { throw Missing() }
    return try member.run(object as AnyObject, Arguments(values: values))
  }

  private static func member(of object: Any?, named test: (String) -> Bool) -> Member? {
    guard let own = flattened(object as Any).flatMap({ type(of: $0) as? AnyClass }) else {
      return nil
    }
    let table = members.withLock { $0 }
    return sequence(first: own, next: _getSuperclass).lazy.flatMap {
      table[ObjectIdentifier($0)] ?? []
    }.first { test($0.name) }
  }
}
