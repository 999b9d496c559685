/// Takes a value as another type, as Objective-C does with numbers and boxes.
package func converted<Value>(_ given: Any?) throws -> Value {
  if let value = given as? Value { return value }
  let number = (given as? CGFloat).map { NSNumber(value: $0.native) } ?? given as? NSNumber
  let readings: [Any?] =
    number.map {
      [CGFloat($0.doubleValue), $0.doubleValue, $0.floatValue, $0.intValue, $0.boolValue, $0]
    } ?? [(given as? NSValue)?.unboxed]
  guard let value = readings.lazy.compactMap({ $0.flatMap { $0 as? Value } }).first else {
    throw MemberTable.Missing()
  }
  return value
}

/// Nil for an optional that holds nothing, however it is wrapped.
func flattened(_ value: Any) -> Any? {
  let mirror = Mirror(reflecting: value)
  return mirror.displayStyle == .optional
    ? mirror.children.first.flatMap { flattened($0.value) } : value
}

extension NSValue {
  fileprivate var unboxed: Any? {
    let kind = String(cString: objCType)
    return kind.hasPrefix("{CGPoint")
      ? pointValue
      : kind.hasPrefix("{CGSize") ? sizeValue : kind.hasPrefix("{CGRect") ? rectValue : nil
  }
}

// The translation of `as NSNumber`.
infix operator ~>> : CastingPrecedence

public func ~>> (number: some BinaryFloatingPoint, _: NSNumber.Type) -> NSNumber {
  NSNumber(value: Double(number))
}
public func ~>> (number: some BinaryInteger, _: NSNumber.Type) -> NSNumber {
  NSNumber(value: Int(truncatingIfNeeded: number))
}
public func ~>> (flag: Bool, _: NSNumber.Type) -> NSNumber { NSNumber(value: flag) }
public func ~>> (number: NSNumber, _: NSNumber.Type) -> NSNumber { number }

/// What a translated test method runs its body with.
public func _onMainActor(_ body: @MainActor () throws -> Void) rethrows {
  try MainActor.assumeIsolated(body)
}
