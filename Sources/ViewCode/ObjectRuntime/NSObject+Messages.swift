import Hosting

/// An object that has keys of its own beside its class's, as a layer does.
package protocol KeyContainer: AnyObject {
  func storedValue(forKey key: String) -> Any?
  /// Gives false if it cannot take the value.
  func store(_ value: Any?, forKey key: String) -> Bool
  /// Whether all of a key path is one key, as `transform.scale.x` is.
  func takesWhole(_ keyPath: String) -> Bool
}

// They extend the protocol, so that a class can still declare one of them for its subclasses to override.
extension NSObjectProtocol {
  public var classForCoder: AnyClass { type(of: self) }

  public func responds(to selector: Selector!) -> Bool {
    selector.flatMap { MemberTable.method($0, of: self) } != nil
  }

  @discardableResult public func perform(
    _ selector: Selector!, with first: Any! = nil, with second: Any! = nil
  ) -> Unmanaged<AnyObject>! {
    guard let selector,
      let result = MemberTable.perform(selector, on: self, with: first, second) as? NSObject
    else { return nil }
    // There is no pool to release it, so it lives as long as the receiver.
    setAssociated(result, of: self, forKey: "result")
    return Unmanaged.passUnretained(result)
  }

  public func value(forKey key: String) -> Any? { value(forKeyPath: key) }
  public func setValue(_ value: Any?, forKey key: String) { setValue(value, forKeyPath: key) }

  public func value(forKeyPath path: String) -> Any? {
    guard let (object, key) = holder(of: path) else { return nil }
    if let container = object as? any KeyContainer { return container.storedValue(forKey: key) }
    do { return try MemberTable.access(key, of: object, with: []) } catch {
      Host.report("\(type(of: object)) has no key \"\(key)\"")
    }
    return nil
  }

  public func setValue(_ value: Any?, forKeyPath path: String) {
    guard let (object, key) = holder(of: path) else { return }
    let isTaken =
      (object as? any KeyContainer)?.store(value, forKey: key)
      ?? ((try? MemberTable.access(key, of: object, with: [value]) as Any) != nil)
    if !isTaken {
      Host.report(
        "\(type(of: object)) has no key \"\(key)\" that takes \(value.map { "a \(type(of: $0))" } ?? "nil")"
      )
    }
  }

  private func holder(of path: String) -> (object: any NSObjectProtocol, key: String)? {
    let keys = path.trimmingPrefix("self.").split(separator: ".", maxSplits: 1).map(String.init)
    guard keys.count == 2, (self as? any KeyContainer)?.takesWhole(path) != true else {
      return (self, keys.joined(separator: "."))
    }
    return (value(forKey: keys[0]) as? any NSObjectProtocol)?.holder(of: keys[1])
  }
}
