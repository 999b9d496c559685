/// The pieces of JSON Schema that forms describe themselves with.
package enum Schema {
  /// What a reference to a definition starts with.
  package static let definitionsPath = "#/$defs/"

  package static var text: JSONValue { ["type": "string"] }
  package static var number: JSONValue { ["type": "number"] }
  /// A number from 0 to 1.
  package static var fraction: JSONValue { number.adding(["minimum": 0, "maximum": 1]) }

  package static var angle: JSONValue {
    ["type": ["number", "string"], "description": "Radians, or text such as \"30deg\""]
  }

  /// A shared definition, such as `Color`.
  package static func reference(_ name: String) -> JSONValue {
    ["$ref": .string(definitionsPath + name)]
  }

  package static func choice(_ names: [String]) -> JSONValue { ["enum": JSONValue(names)] }

  /// A list of any length, unless `count` bounds it.
  package static func list(_ item: JSONValue, count: ClosedRange<Int>? = nil) -> JSONValue {
    let list: JSONValue = ["type": "array", "items": item]
    guard let count else { return list }
    return list.adding([
      "minItems": JSONValue(count.lowerBound), "maxItems": JSONValue(count.upperBound),
    ])
  }

  /// An object with no other keys than these.
  package static func object(_ properties: [String: JSONValue], required: [String] = [])
    -> JSONValue
  {
    let object: JSONValue = [
      "type": "object", "properties": .object(properties), "additionalProperties": false,
    ]
    return required.isEmpty ? object : object.adding(["required": JSONValue(required)])
  }

  /// Numbers as a list, as named fields, or as `NSCoder`'s text.
  package static func tuple(_ fields: String...) -> JSONValue {
    let listed = list(number, count: fields.count...fields.count)
    let properties = Dictionary(uniqueKeysWithValues: fields.map { ($0, number) })
    let coded = text.adding(["pattern": "^[{\\[]"])
    return [
      "anyOf": [listed, object(properties, required: fields), coded],
      "description": "[\(fields.joined(separator: ", "))]",
    ]
  }
}

extension JSONValue {
  package func described(_ description: String) -> JSONValue {
    adding(["description": .string(description)])
  }
}
