/// Keeps an optional value on the heap, so that the many views without it pay one word and not its whole size.
@propertyWrapper
public struct Boxed<Value: Equatable & Sendable>: Equatable, Sendable {
  private enum Storage: Equatable, Sendable {
    case none
    indirect case some(Value)
  }

  private var storage: Storage

  /// Boxes a value.
  public init(wrappedValue: Value? = nil) { storage = wrappedValue.map(Storage.some) ?? .none }

  /// The value, if there is one.
  public var wrappedValue: Value? {
    get { if case .some(let value) = storage { value } else { nil } }
    set { storage = newValue.map(Storage.some) ?? .none }
  }

  /// Answers without copying the value out.
  package var isSet: Bool { if case .some = storage { true } else { false } }
}
