import Batching
import Options
import SceneFormat
import ViewRaster

/// The API's description. Its parameters come from the tables that requests are read by.
enum OpenAPI {
  static let schemasPath = "#/components/schemas/"

  static var document: JSONValue {
    let paths: JSONValue = [
      "/v1/render": scenePost(
        "render", "Draw a scene as an image", ExportOptions.table, success: image),
      "/v1/inspect": scenePost(
        "inspect", "Lay a scene out and describe its views", InspectQuery.table,
        success: reply("Each view's geometry", "application/json", inspection)),
      "/v1/import": scenePost(
        "import", "Write a xib or a storyboard, sent in place of the JSON, as a scene",
        ExportOptions.importTable,
        success: reply("The scene", "application/json", ["$ref": "\(schemasPath)Scene"])),
      "/v1/packs": packs, Routes.templateRoute: template, JobDesk.route: newJob,
      JobDesk.jobRoute: job,
      JobDesk.resultRoute: jobResult,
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
          "Problem": problem, "Job": jobSchema,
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

  private static var packs: JSONValue {
    let file: JSONValue = ["type": "string", "format": "binary"]
    let parts: JSONValue = [
      "type": "object", "additionalProperties": file.described("A NAME.json, or an asset"),
    ]
    let own = parameters(PackOptions.table).map { $0.adding(["required": true]) }
    let post = operation(
      "pack", "Make a pack of stickers", own + parameters(ExportOptions.table),
      replies: ["200": reply("The pack's folder", "application/zip", file)])
    return [
      "post": post.adding([
        "requestBody": ["required": true, "content": ["multipart/form-data": ["schema": parts]]]
      ])
    ]
  }

  private static var template: JSONValue {
    let name: JSONValue = [
      "name": "name", "in": "path", "required": true, "schema": Schema.text,
      "description": "A scene's path in the templates folder, without .json",
    ]
    let changes: JSONValue = [
      "type": "object", "description": "New values, by a view's id, a dot and a key",
      "examples": [["title.text": "Hello"]],
    ]
    let link: [JSONValue] = [
      ["name": "changes", "in": "query", "style": "form", "explode": true, "schema": changes],
      parameter("expires", "When the link ends, in seconds since 1970", ["type": "integer"]),
      parameter("v", "A version, which only makes the link another", Schema.text),
      parameter(
        "sig", "The hex HMAC-SHA256 of the path and query before it; what follows is ignored",
        Schema.text),
    ]
    let missing = ["404": failure("There is no such template")]
    let options = parameters(ExportOptions.table)
    let post = operation(
      "renderTemplate", "Draw a template with changes", [name] + options,
      replies: missing.merging(["200": image]) { $1 })
    let get = operation(
      "linkTemplate", "The same as a link, with ETag and Cache-Control", [name] + options + link,
      replies: missing.merging([
        "200": image, "304": ["description": "The picture has the ETag that was given"],
        "410": failure("The link has expired"), "206": filePart,
        "416": failure("The Range lies past the end"),
      ]) { $1 })
    return ["post": post.adding(body(changes, inPart: "set", isRequired: false)), "get": get]
  }

  private static func scenePost<Target>(
    _ id: String, _ summary: String, _ table: OptionTable<Target>, success: JSONValue
  ) -> JSONValue {
    let example: JSONValue = [
      "size": [100, 100], "root": ["backgroundColor": "systemBlue", "cornerRadius": 20],
    ]
    let scene = body(["$ref": "\(schemasPath)Scene"], inPart: "scene", example: example)
    return [
      "post": operation(id, summary, parameters(table), replies: ["200": success]).adding(scene)
    ]
  }

  static func parameters<Target>(_ table: OptionTable<Target>) -> [JSONValue] {
    table.usages.map { parameter($0.name, $0.summary, $0.schema) }
  }

  static func parameter(_ name: String, _ summary: String, _ schema: JSONValue) -> JSONValue {
    ["name": .string(name), "in": "query", "description": .string(summary), "schema": schema]
  }

  static func body(
    _ schema: JSONValue, inPart part: String, isRequired: Bool = true, example: JSONValue? = nil
  ) -> [String: JSONValue] {
    let file: JSONValue = ["type": "string", "format": "binary"]
    let multipart: JSONValue = [
      "type": "object", "required": JSONValue(isRequired ? [part] : []),
      "properties": .object([part: file.described("The JSON")]),
      "additionalProperties": file.described("An image or a font, named as the scene names it"),
    ]
    let json = JSONValue.object(["schema": schema]).adding(example.map { ["example": $0] } ?? [:])
    let content: JSONValue = [
      "application/json": json, "multipart/form-data": ["schema": multipart],
    ]
    return ["requestBody": ["required": .bool(isRequired), "content": content]]
  }

  static func operation(
    _ id: String, _ summary: String, _ parameters: [JSONValue], replies: [String: JSONValue]
  ) -> JSONValue {
    let failures: [String: String] = [
      "400": "Not JSON, or a bad option", "401": "The token is missing or wrong",
      "403": "The signature is missing or wrong, or a foreign web page called a loopback server",
      "413": "The body is too large", "415": "The Content-Encoding is neither gzip nor deflate",
      "507": "The disk for jobs is full",
      "502": "An asset's server failed twice",
      "422": "A bad scene or asset, or one past a limit",
      "429": "The queue is full; see Retry-After",
      "500": "A library failed, or the worker ended", "503": "The server takes no work",
      "504": "The deadline passed, or an asset's server was too slow",
    ]
    return [
      "operationId": .string(id), "summary": .string(summary), "security": [[:], ["token": []]],
      "parameters": .array(parameters),
      "responses": JSONValue.object(failures.mapValues(failure)).adding(replies),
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

  static func reply(_ description: String, _ type: String, _ schema: JSONValue) -> JSONValue {
    ["description": .string(description), "content": .object([type: ["schema": schema]])]
  }

  static func failure(_ description: String) -> JSONValue {
    reply(description, "application/problem+json", ["$ref": "\(schemasPath)Problem"])
  }

  static var image: JSONValue {
    [
      "description": "The image",
      "content": .object(Dictionary(ImageFormat.allCases.map { ($0.mediaType, [:]) }) { $1 }),
      "headers": [
        "X-Render-Warnings": [
          "description": "The number of warnings", "required": true, "schema": ["type": "integer"],
        ],
        "X-Render-Cut-Text": [
          "description": "The first labels whose text is cut, in the same form",
          "schema": ["type": "string"],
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
        "lines": ["type": "array", "items": line], "spans": ["type": "array", "items": numbers],
      ]),
    ]
    let properties: JSONValue = [
      "views": ["type": "array", "items": view], "canvas": numbers, "hit": name,
      "converted": numbers, "duration": Schema.number.described("In seconds; only with time"),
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
      "code": text.described("A stable word for the cause").adding([
        "enum": JSONValue(Problem.names)
      ]), "place": text.described("A path in the scene, or a line and a column"),
    ]
    return [
      "type": "object", "required": ["type", "title", "status", "code", "detail"],
      "properties": properties,
    ]
  }
}
