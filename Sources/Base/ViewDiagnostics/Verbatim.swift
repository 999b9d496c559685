/// Text that equals only the very same bytes.
///
/// `String` takes "é" and "e\u{301}" for one. Yet they name different files and URLs, and fonts
/// draw some such twins differently, so caches must tell them apart.
@_documentation(visibility: internal) @propertyWrapper
public struct Verbatim: Hashable, Sendable {
  /// The text.
  public var wrappedValue: String

  /// Wraps a property.
  public init(wrappedValue: String) { self.wrappedValue = wrappedValue }

  /// Compares the bytes.
  public static func == (a: Verbatim, b: Verbatim) -> Bool {
    var (first, second) = (a.wrappedValue, b.wrappedValue)
    return first.withUTF8 { one in
      second.withUTF8 { other in
        one.count == other.count
          && (one.baseAddress == other.baseAddress || one.elementsEqual(other))
      }
    }
  }

  /// Hashes the bytes.
  public func hash(into hasher: inout Hasher) {
    var text = wrappedValue
    text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
  }
}

extension String {
  /// The text as a key that only the same bytes match.
  package var verbatim: Verbatim { Verbatim(wrappedValue: self) }
}

/// Values by name. A name finds its own spelling first, and else an equivalent one, since a Mac
/// decomposes the accents of file names.
package struct NamedValues<Value: Sendable>: Sendable {
  private var exact: [Verbatim: Value] = [:]
  private var equivalent: [String: Value] = [:]

  package init() {}

  /// The number of spellings that have a value.
  package var count: Int { exact.count }
  /// The names, in which equivalent ones count once.
  package var names: Set<String> { Set(equivalent.keys) }

  /// The value of a name, or of its nearest spelling.
  package subscript(name: String) -> Value? { exact[name.verbatim] ?? equivalent[name] }

  /// Gives false if that very spelling had a value already.
  @discardableResult
  package mutating func insert(_ value: Value, named name: String) -> Bool {
    equivalent[name] = equivalent[name] ?? value
    return exact.updateValue(value, forKey: name.verbatim) == nil
  }
}
