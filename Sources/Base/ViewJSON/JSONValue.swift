import ViewDiagnostics

/// JSON that we write: scenes, reports, schemas and log lines.
package enum JSONValue: Sendable, Equatable {
  case null
  case bool(Bool)
  case number(Double)
  case string(String)
  case array([JSONValue])
  case object([String: JSONValue])

  /// Text, or null for nil.
  package init(_ text: String?) { self = text.map(JSONValue.string) ?? .null }
  package init(_ number: Int) { self = .number(Double(number)) }
  package init(_ texts: [String]) { self = .array(texts.map(JSONValue.string)) }
  package init(numbers: [Double]) { self = .array(numbers.map(JSONValue.number)) }

  /// An object's member. Null if there is none.
  package subscript(key: String) -> JSONValue {
    if case .object(let members) = self { members[key] ?? .null } else { .null }
  }

  /// A list's items. Nothing, for any other value.
  package var items: [JSONValue] { if case .array(let items) = self { items } else { [] } }
  package var text: String? { if case .string(let text) = self { text } else { nil } }

  /// The object with more members. Any other value stays as it is.
  package func adding(_ members: [String: JSONValue]) -> JSONValue {
    guard case .object(let own) = self else { return self }
    return .object(own.merging(members) { $1 })
  }

  /// Replaces every value that is neither a list nor an object.
  package func mapLeaves(_ transform: (JSONValue) -> JSONValue) -> JSONValue {
    switch self {
    case .array(let items): .array(items.map { $0.mapLeaves(transform) })
    case .object(let members): .object(members.mapValues { $0.mapLeaves(transform) })
    default: transform(self)
    }
  }

  package var summary: String {
    switch self {
    case .null: "null"
    case .bool(let value): String(value)
    case .number(let value): value.compactDescription
    case .string(let value): value.quoted
    case .array(let items): "[" + items.prefix(16).map(\.summary).joined(separator: ", ") + "]"
    case .object: "an object"
    }
  }
}

extension JSONValue: Codable {
  package init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if value.decodeNil() {
      self = .null
    } else if let scalar = (try? .string(value.decode(String.self))) as JSONValue?
      ?? (try? .bool(value.decode(Bool.self))) ?? (try? .number(value.decode(Double.self)))
    {
      self = scalar
    } else if let items = try? value.decode([JSONValue].self) {
      self = .array(items)
    } else {
      self = .object(try value.decode([String: JSONValue].self))
    }
  }

  package func encode(to encoder: any Encoder) throws {
    switch self {
    case .null: try String?.none.encode(to: encoder)
    case .bool(let value): try value.encode(to: encoder)
    case .number(let value): try value.encode(to: encoder)
    case .string(let value): try value.encode(to: encoder)
    case .array(let items): try items.encode(to: encoder)
    case .object(let members): try members.encode(to: encoder)
    }
  }
}

extension JSONValue: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral,
  ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  package init(booleanLiteral value: Bool) { self = .bool(value) }
  package init(integerLiteral value: Int) { self.init(value) }
  package init(stringLiteral value: String) { self = .string(value) }
  package init(arrayLiteral values: JSONValue...) { self = .array(values) }
  package init(dictionaryLiteral members: (String, JSONValue)...) {
    self = .object(Dictionary(members) { $1 })
  }
}
