import FileAccess
import ViewRaster

/// A request body as it arrives: a scene, or multipart with a scene and its assets.
final class Upload {
  private let contentType: HeaderValue
  private var bytes: [UInt8] = []

  init(contentType: String?) { self.contentType = HeaderValue(contentType ?? "") }

  func append(_ data: UnsafePointer<CChar>?, count: Int) {
    bytes += UnsafeRawBufferPointer(start: data, count: count)
  }

  func finish() throws(RenderError) -> Body {
    defer { bytes = [] }
    guard contentType.main.hasPrefix("multipart/") else {
      return Body(scene: FileBytes(bytes), assets: [:])
    }
    guard let boundary = contentType.parameters["boundary"], !boundary.isEmpty else {
      throw RenderError(
        .syntax, "the multipart body is malformed: its Content-Type has no boundary")
    }
    var parts = try Multipart(bytes, boundary: boundary).parts()
    guard let scene = parts.removeValue(forKey: "scene") else {
      throw RenderError(.syntax, "expected a part named \"scene\"")
    }
    return Body(scene: scene, assets: parts)
  }
}

struct Body: Sendable {
  let scene: FileBytes
  let assets: [String: FileBytes]
}
