import FileAccess
import ViewRaster

/// A request's body: a scene, or multipart with a scene and its assets.
struct Body {
  let scene: FileBytes
  private(set) var assets: [String: FileBytes] = [:]

  init(_ bytes: [UInt8], contentType: String) throws(RenderError) {
    let type = HeaderValue(contentType)
    guard type.main.hasPrefix("multipart/") else {
      scene = FileBytes(bytes)
      return
    }
    guard let boundary = type.parameters["boundary"], !boundary.isEmpty else {
      throw RenderError(
        .syntax, "the multipart body is malformed: its Content-Type has no boundary")
    }
    assets = try Multipart(bytes, boundary: boundary).parts()
    guard let part = assets.removeValue(forKey: "scene") else {
      throw RenderError(.syntax, "expected a part named \"scene\"")
    }
    scene = part
  }
}
