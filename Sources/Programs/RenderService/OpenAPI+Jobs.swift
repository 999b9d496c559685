import ViewRaster

extension OpenAPI {
  static var newJob: JSONValue {
    func header(_ name: String, _ summary: String) -> JSONValue {
      parameter(name, summary, Schema.text).adding(["in": "header"])
    }
    let own = [
      parameter(
        "template", "A template's name. The body and the query then hold its changes.", Schema.text),
      header("Idempotency-Key", "A repeated key gives the first job"),
      header("X-Render-Upload", "A URL under --allow-send to PUT the file to"),
      header("X-Render-Callback", "A URL under --allow-send to POST the ended job to"),
    ]
    let location: JSONValue = [
      "Location": ["description": "The job's path", "required": true, "schema": Schema.text]
    ]
    let post = operation(
      "submitJob", "Accept a long export", own + parameters(ExportOptions.table),
      replies: [
        "202": jobReply.adding(["headers": location]), "404": failure("There is no such template"),
      ])
    return ["post": post.adding(body(["$ref": "\(schemasPath)Scene"], inPart: "scene"))]
  }

  static var job: JSONValue {
    [
      "get": onJob("getJob", "How far a job has come", ["200": jobReply]),
      "delete": onJob("deleteJob", "Cancel a job, and remove its files", ["200": jobReply]),
    ]
  }

  static var jobResult: JSONValue {
    let replies = [
      "200": filePart.adding(["description": "The file"]), "206": filePart,
      "409": failure("The job has no result"), "416": failure("The Range lies past the end"),
    ]
    return ["get": onJob("getJobResult", "A job's file", replies)]
  }

  static var filePart: JSONValue {
    ["description": "The bytes of the Range", "content": image["content"]]
  }

  static var jobSchema: JSONValue {
    let properties: JSONValue = [
      "id": Schema.text, "status": Schema.choice(Job.Status.names),
      "progress": ["type": "number", "minimum": 0, "maximum": 1],
      "warnings": ["type": "array", "items": Schema.text],
      "error": ["anyOf": [["$ref": "\(schemasPath)Problem"], ["type": "null"]]],
    ]
    return [
      "type": "object", "required": ["id", "status", "progress", "warnings", "error"],
      "properties": properties,
    ]
  }

  private static var jobReply: JSONValue {
    reply("The job", "application/json", ["$ref": "\(schemasPath)Job"])
  }

  private static func onJob(_ name: String, _ summary: String, _ replies: [String: JSONValue])
    -> JSONValue
  {
    let id: JSONValue = ["name": "id", "in": "path", "required": true, "schema": Schema.text]
    return operation(
      name, summary, [id], replies: replies.merging(["404": failure("There is no such job")]) { $1 }
    )
  }
}
