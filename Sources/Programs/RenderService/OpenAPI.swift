import Options
import SceneFormat
import ViewRaster

/// The API's description. Its parameters come from the tables that requests are read by.
enum OpenAPI {
  private static let schemasPath = "#/components/schemas/"

  static var document: JSONValue {
    let paths: JSONValue = [
      "/v1/render": operation(
        "render", "Draw a scene as an image", ExportOptions.table, success: image),
      "/v1/inspect": operation(
        "inspect", "Lay a scene out and describe its views", InspectQuery.table,
        success: reply("Each view's geometry", "application/json", inspection)),
      "/healthz": page("health", "Whether the server takes work", "application/json"),
      "/metrics": page("metrics", "Prometheus metrics", "text/plain"),
      "/openapi.json": page("openapi", "This description", "application/json"),
      "/": page("playground", "The playground", "text/html"),
    ]
    return [
      "openapi": "3.1.0", "info": ["title": "ViewRaster", "version": .string(Renderer.version)],
      "paths": paths,
      "components": [
        "schemas": JSONValue.object(SceneSchema.definitions(at: schemasPath)).adding([
          "Problem": problem
        ]),
        "securitySchemes": [
          "token": [
            "type": "http", "scheme": "bearer",
            "description": "Needed if the server has RENDER_TOKEN set",
          ]
        ],
      ],
    ]
  }

  private static func operation<Target>(
    _ id: String, _ summary: String, _ table: OptionTable<Target>, success: JSONValue
  ) -> JSONValue {
    let parameters: [JSONValue] = table.options.map {
      [
        "name": .string($0.name), "in": "query", "description": .string($0.summary),
        "schema": $0.schema,
      ]
    }
    let example: JSONValue = [
      "size": [100, 100], "root": ["backgroundColor": "systemBlue", "cornerRadius": 20],
    ]
    let file: JSONValue = ["type": "string", "format": "binary"]
    let multipart: JSONValue = [
      "type": "object", "required": ["scene"],
      "properties": ["scene": file.described("The scene's JSON")],
      "additionalProperties": file.described("An image or a font, named as the scene names it"),
    ]
    let content: JSONValue = [
      "application/json": ["schema": ["$ref": "\(schemasPath)Scene"], "example": example],
      "multipart/form-data": ["schema": multipart],
    ]
    let failures: [String: String] = [
      "400": "Not JSON, or a bad option", "401": "The token is missing or wrong",
      "413": "The body is too large",
      "422": "A bad scene or asset, or one past a limit",
      "429": "The queue is full; see Retry-After",
      "500": "A library failed, or the worker ended", "503": "The server takes no work",
      "504": "The deadline passed",
    ]
    return [
      "post": [
        "operationId": .string(id), "summary": .string(summary), "security": [[:], ["token": []]],
        "parameters": .array(parameters),
        "requestBody": ["required": true, "content": content],
        "responses": JSONValue.object(failures.mapValues(failure)).adding(["200": success]),
      ]
    ]
  }

  private static func page(_ id: String, _ summary: String, _ type: String) -> JSONValue {
    [
      "get": [
        "operationId": .string(id), "summary": .string(summary),
        "responses": [
          "200": reply(summary, type, [:]), "503": failure("The server takes no work"),
        ],
      ]
    ]
  }

  private static func reply(_ description: String, _ type: String, _ schema: JSONValue) -> JSONValue
  {
    ["description": .string(description), "content": .object([type: ["schema": schema]])]
  }

  private static func failure(_ description: String) -> JSONValue {
    reply(description, "application/problem+json", ["$ref": "\(schemasPath)Problem"])
  }

  private static var image: JSONValue {
    [
      "description": "The image",
      "content": .object(
        Dictionary(uniqueKeysWithValues: ImageFormat.allCases.map { ($0.mediaType, [:]) })),
      "headers": [
        "X-Render-Warnings": [
          "description": "The number of warnings", "required": true, "schema": ["type": "integer"],
        ],
        "X-Render-Warning-Text": [
          "description": "The first warnings, one to a line, percent-encoded",
          "schema": ["type": "string"],
        ],
      ],
    ]
  }

  private static var inspection: JSONValue {
    let numbers: JSONValue = [
      "type": "array", "items": ["type": ["number", "null"]],
      "description": "Null stands for an overflow",
    ]
    let name: JSONValue = ["type": ["string", "null"]]
    let geometry = [
      "frame", "bounds", "center", "anchorPoint", "transform", "absoluteTransform", "frameInWindow",
    ]
    let line: JSONValue = [
      "type": "object", "required": ["text", "frame", "baseline"],
      "properties": [
        "text": ["type": "string"], "frame": numbers, "baseline": ["type": ["number", "null"]],
      ],
    ]
    let view: JSONValue = [
      "type": "object", "required": JSONValue(["id", "path"] + geometry),
      "properties": JSONValue.object(
        Dictionary(uniqueKeysWithValues: geometry.map { ($0, numbers) })
      ).adding([
        "id": name, "path": ["type": "string"], "truncated": ["type": "boolean"],
        "lines": ["type": "array", "items": line],
      ]),
    ]
    let properties: JSONValue = [
      "views": ["type": "array", "items": view], "canvas": numbers, "hit": name,
      "converted": numbers,
      "warnings": ["type": "array", "items": ["type": "string"]],
    ]
    return [
      "type": "object", "required": ["views", "canvas", "warnings"], "properties": properties,
    ]
  }

  private static var problem: JSONValue {
    let text: JSONValue = ["type": "string"]
    let properties: JSONValue = [
      "type": text, "title": text, "status": ["type": "integer"], "detail": text,
      "place": text.described("A path in the scene, or a line and a column"),
    ]
    return [
      "type": "object", "required": ["type", "title", "status", "detail"], "properties": properties,
    ]
  }
}
