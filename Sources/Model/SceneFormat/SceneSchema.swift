import ViewTree

/// The JSON Schema of a scene, for editors and OpenAPI. It gives each key's usual spelling; reading takes more.
///
/// Every switch over keys is exhaustive, so a new key does not compile until it is described here.
package struct SceneSchema {
  /// What a reference to a definition starts with.
  private let prefix: String

  package init(definitionsAt prefix: String) { self.prefix = prefix }

  package static var document: JSONValue {
    let schema = SceneSchema(definitionsAt: "#/$defs/")
    return schema.reference("Scene").adding([
      "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "ViewRaster scene",
      "$defs": .object(schema.definitions),
    ])
  }

  package var definitions: [String: JSONValue] {
    var viewKeys = properties(viewKey)
    for (alias, key) in ViewKey.aliases { viewKeys[alias] = viewKey(key) }
    let bareRoot = viewKeys.merging(properties(sceneKey).filter { $0.key != SceneKey.root.rawValue }) { own, _ in own }
    return [
      "Scene": ["anyOf": [object(sceneKey).adding(["required": ["root"]]), object(of: bareRoot)]],
      "View": object(of: viewKeys),
      "Color": [
        "anyOf": [
          ["type": "string", "examples": JSONValue(["#007aff"] + Color.named.map(\.key))], list(fraction, count: 3...4),
        ]
      ],
      "Point": tuple("x", "y"), "Size": tuple("width", "height"), "Insets": tuple("top", "left", "bottom", "right"),
      "Rect": [
        "anyOf": [
          tuple("x", "y", "width", "height"), list(list(number, count: 2...2), count: 2...2),
          object(of: ["origin": reference("Point"), "size": reference("Size")]),
        ]
      ],
      "Transform": ["anyOf": [tuple("a", "b", "c", "d", "tx", "ty"), list(number, count: 16...16), list(step)]],
      "Font": object(fontKey),
    ]
  }

  private func sceneKey(_ key: SceneKey) -> JSONValue {
    switch key {
    case .root: reference("View")
    case .size: reference("Size").described("The window, in points")
    case .scale: positive.described("Pixels per point")
    case .version: ["type": "integer", "minimum": 1, "maximum": JSONValue(Scene.formatVersion)]
    case .fonts: list(text).described("Font files, as paths or data: URIs")
    case .safeAreaInsets: reference("Insets")
    case .layoutDirection: choice(LayoutDirection.names)
    case .schema: text
    }
  }

  private func viewKey(_ key: ViewKey) -> JSONValue {
    switch key {
    case .id: text.described("Unique in the scene")
    case .frame, .bounds: reference("Rect")
    case .center, .anchorPoint, .contentOffset: reference("Point")
    case .shadowOffset: ["anyOf": [reference("Point"), reference("Size")]]
    case .transform, .sublayerTransform: reference("Transform")
    case .zPosition, .lineSpacing, .kern: number
    case .doubleSided, .clipsToBounds, .hidden, .adjustsFontSizeToFitWidth, .userInteractionEnabled: boolean
    case .subviews: list(reference("View"))
    case .mask: reference("View")
    case .backgroundColor, .borderColor, .shadowColor, .tintColor, .textColor: reference("Color")
    case .borderWidth, .cornerRadius, .shadowRadius, .backdropBlur: length
    case .cornerCurve: choice(CornerCurve.names)
    case .maskedCorners: list(choice(Corners.names.map(\.name)))
    case .alpha, .shadowOpacity, .minimumScaleFactor: fraction
    case .shadowPath: text.described("SVG path data")
    case .gradient: object(gradientKey).adding(["required": ["colors"]])
    case .image: text.described("A path relative to the scene file, or a data: URI")
    case .imageScale: positive
    case .contentMode: choice(ContentMode.names)
    case .magnificationFilter: choice(MagnificationFilter.names)
    case .text, .language: text
    case .attributedText: list(object(runKey).adding(["required": ["text"]]))
    case .font: reference("Font")
    case .textAlignment: choice(Text.Alignment.names)
    case .numberOfLines: ["type": "integer", "minimum": 0, "description": "0 is any number"]
    case .lineBreakMode: choice(Text.LineBreakMode.names)
    case .textStroke: object { (key: StrokeKey) in key == .color ? reference("Color") : length }
    case .drawing: list(object(shapeKey).adding(["required": ["path"]]))
    case .autoresizingMask: list(choice(AutoresizingMask.names.map(\.name)))
    case .constraints: list(text.adding(["examples": ["title.leading == card.leading + 16"]]))
    case .stack: object(stackKey)
    case .intrinsicContentSize: reference("Size").described("A side of -1 is none")
    case .contentHuggingPriority, .contentCompressionResistancePriority: tuple("horizontal", "vertical")
    case .layoutMargins: reference("Insets")
    }
  }

  private func gradientKey(_ key: GradientKey) -> JSONValue {
    switch key {
    case .type: choice(Gradient.Kind.names)
    case .colors: list(reference("Color"))
    case .locations: list(number)
    case .startPoint, .endPoint: reference("Point")
    }
  }

  private func shapeKey(_ key: ShapeKey) -> JSONValue {
    switch key {
    case .path: text.described("SVG path data")
    case .fill, .stroke: reference("Color")
    case .fillRule: choice(Shape.FillRule.names)
    case .lineWidth: length
    case .lineCap: choice(Shape.LineCap.names)
    case .lineJoin: choice(Shape.LineJoin.names)
    case .dash: list(length)
    }
  }

  private func runKey(_ key: RunKey) -> JSONValue {
    switch key {
    case .text: text
    case .font: reference("Font")
    case .textColor: reference("Color")
    case .kern: number
    case .underline: boolean
    }
  }

  private func fontKey(_ key: FontKey) -> JSONValue {
    switch key {
    case .family: text
    case .size: positive
    case .weight: ["anyOf": [["type": "number", "minimum": 1, "maximum": 1000], choice(Font.weightNames.map(\.key))]]
    case .italic: boolean
    }
  }

  private func stackKey(_ key: StackKey) -> JSONValue {
    switch key {
    case .axis: choice(Stack.Axis.names)
    case .spacing: number
    case .alignment: choice(Stack.Alignment.names)
    case .distribution: choice(Stack.Distribution.names)
    }
  }

  private var step: JSONValue {
    let angle: JSONValue = ["type": ["number", "string"], "description": "Radians, or text such as \"30deg\""]
    return object(of: [
      "scale": ["anyOf": [number, reference("Point")]], "translate": list(number, count: 2...3), "rotate": angle,
      "rotateX": angle, "rotateY": angle, "rotateZ": angle, "perspective": number,
    ]).adding(["minProperties": 1, "maxProperties": 1])
  }

  private let text: JSONValue = ["type": "string"]
  private let boolean: JSONValue = ["type": "boolean"]
  private let number: JSONValue = ["type": "number"]
  private let length: JSONValue = ["type": "number", "minimum": 0]
  private let positive: JSONValue = ["type": "number", "exclusiveMinimum": 0]
  private let fraction: JSONValue = ["type": "number", "minimum": 0, "maximum": 1]

  package func reference(_ name: String) -> JSONValue { ["$ref": .string(prefix + name)] }

  private func choice(_ names: [String]) -> JSONValue { ["enum": JSONValue(names)] }

  private func list(_ item: JSONValue, count: ClosedRange<Int>? = nil) -> JSONValue {
    let list: JSONValue = ["type": "array", "items": item]
    return count.map { list.adding(["minItems": JSONValue($0.lowerBound), "maxItems": JSONValue($0.upperBound)]) }
      ?? list
  }

  /// Numbers as a list, as named fields, or as `NSCoder`'s text.
  private func tuple(_ fields: String...) -> JSONValue {
    let named = object(of: Dictionary(uniqueKeysWithValues: fields.map { ($0, number) })).adding([
      "required": JSONValue(fields)
    ])
    return [
      "anyOf": [list(number, count: fields.count...fields.count), named, text.adding(["pattern": "^[{\\[]"])],
      "description": "[\(fields.joined(separator: ", "))]",
    ]
  }

  private func properties<Key: CaseIterable & RawRepresentable<String>>(_ describe: (Key) -> JSONValue) -> [String:
    JSONValue]
  {
    Dictionary(uniqueKeysWithValues: Key.allCases.map { ($0.rawValue, describe($0)) })
  }

  private func object<Key: CaseIterable & RawRepresentable<String>>(_ describe: (Key) -> JSONValue) -> JSONValue {
    object(of: properties(describe))
  }

  private func object(of properties: [String: JSONValue]) -> JSONValue {
    ["type": "object", "properties": .object(properties), "additionalProperties": false]
  }
}

extension JSONValue {
  package func described(_ description: String) -> JSONValue { adding(["description": .string(description)]) }
}
