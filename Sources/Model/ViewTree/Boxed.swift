/// Keeps an optional value on the heap, so that it takes one word when it is absent. It is copied
/// on write.
@propertyWrapper
struct Boxed<Value: Equatable & Sendable>: Equatable, Sendable {
  /// A box changes only while one value holds it.
  private final class Box: @unchecked Sendable {
    var value: Value

    init(_ value: Value) { self.value = value }
  }

  private var box: Box?

  init(wrappedValue: Value? = nil) { box = wrappedValue.map(Box.init) }

  var wrappedValue: Value? {
    get { box?.value }
    set { box = newValue.map(Box.init) }
  }

  var projectedValue: Boxed {
    get { self }
    _modify { yield &self }
  }

  var isSet: Bool { box != nil }

  /// Whether there is a value and `condition` holds for it, without copying it.
  @inline(__always)
  func satisfies(_ condition: (borrowing Value) -> Bool) -> Bool {
    if let box { condition(box.value) } else { false }
  }

  /// Lends the value, if there is one.
  @inline(__always)
  func visit(_ body: (Value) -> Void) { if let box { body(box.value) } }

  /// Changes the value where it lies. An absent one starts as `blank`.
  @inline(__always)
  mutating func change(
    from blank: @autoclosure () -> Value, _ body: (inout Value) throws(RenderError) -> Void
  ) throws(RenderError) {
    if !isKnownUniquelyReferenced(&box) { box = Box(box?.value ?? blank()) }
    if let box { try body(&box.value) }
  }

  static func == (a: Boxed, b: Boxed) -> Bool { a.box?.value == b.box?.value }
}
