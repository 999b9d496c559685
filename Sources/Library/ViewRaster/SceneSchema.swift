import Options

/// The JSON Schema of a scene, for editors and OpenAPI. It gives each key's usual spelling; reading
/// takes more.
package enum SceneSchema {
  package static var document: JSONValue {
    Schema.reference("Scene").adding([
      "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "ViewRaster scene",
      "$defs": .object(definitions),
    ])
  }

  /// The definitions, for a document that keeps them at another path.
  package static func definitions(at path: String) -> [String: JSONValue] {
    definitions.mapValues { definition in
      definition.mapLeaves { leaf in
        guard case .string(let text) = leaf, text.hasPrefix(Schema.definitionsPath) else {
          return leaf
        }
        return .string(path + text.dropFirst(Schema.definitionsPath.count))
      }
    }
  }

  private static var definitions: [String: JSONValue] {
    [
      "Scene": scene,
      "Export": export,
      "View": View.table.schema,
      "Animation": View.Animation.table.schema,
      "Font": Font.table.schema,
      "Color": color,
      "Point": Schema.tuple("x", "y"),
      "Size": Schema.tuple("width", "height"),
      "Insets": Schema.tuple("top", "left", "bottom", "right"),
      "Rect": rect,
      "Transform": transform,
    ]
  }

  private static var scene: JSONValue {
    var bareRoot = View.table.properties.merging(Scene.table.properties) { own, _ in own }
    bareRoot["root"] = nil
    return [
      "anyOf": [Schema.object(Scene.table.properties, required: ["root"]), Schema.object(bareRoot)]
    ]
  }

  private static var export: JSONValue {
    let options = ExportOptions.table.usages.map { option in
      let other: JSONValue = ["type": ["string", "number", "array"]]
      let either: JSONValue = ["anyOf": [option.schema, other]]
      return (
        option.name, (option.choices.isEmpty ? either : option.schema).described(option.summary)
      )
    }
    return Schema.object(Dictionary(uniqueKeysWithValues: options))
  }

  private static var color: JSONValue {
    let examples = JSONValue(["#007aff"] + Color.named.map(\.name))
    let forms = [
      Schema.text.adding(["examples": examples]), Schema.list(Schema.fraction, count: 3...4),
    ]
    let plain: JSONValue = ["anyOf": .array(forms)]
    let pair = Schema.object(["light": plain, "dark": plain], required: ["light", "dark"])
    return ["anyOf": .array(forms + [pair])]
  }

  private static var rect: JSONValue {
    let pairs = Schema.list(Schema.list(Schema.number, count: 2...2), count: 2...2)
    let named = Schema.object([
      "origin": Schema.reference("Point"), "size": Schema.reference("Size"),
    ])
    return ["anyOf": [Schema.tuple("x", "y", "width", "height"), pairs, named]]
  }

  private static var transform: JSONValue {
    let angle = Schema.angle
    let step = Schema.object([
      "scale": ["anyOf": [Schema.number, Schema.reference("Point")]],
      "translate": Schema.list(Schema.number, count: 2...3), "rotate": angle, "rotateX": angle,
      "rotateY": angle, "rotateZ": angle, "skew": angle, "perspective": Schema.number,
    ]).adding(["minProperties": 1, "maxProperties": 1])
    let affine = Schema.tuple("a", "b", "c", "d", "tx", "ty")
    return ["anyOf": [affine, Schema.list(Schema.number, count: 16...16), Schema.list(step)]]
  }
}
