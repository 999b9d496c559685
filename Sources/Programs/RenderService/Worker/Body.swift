import FileAccess
import ViewRaster

/// A request's body: JSON, or multipart with the JSON and its assets.
struct Body {
  /// `json` is nil if a multipart body has no part for it.
  let json: FileBytes?
  private(set) var assets = NamedValues<FileBytes>()

  init(_ bytes: FileBytes, contentType: String, jsonPart: String) throws(RenderError) {
    let type = HeaderValue(contentType)
    guard type.main.hasPrefix("multipart/") else {
      json = bytes
      return
    }
    guard let boundary = type.parameters["boundary"], !boundary.isEmpty else {
      throw RenderError(
        .syntax, "the multipart body is malformed: its Content-Type has no boundary")
    }
    assets = try Multipart(bytes, boundary: boundary).parts()
    json = assets[jsonPart]
  }
}
