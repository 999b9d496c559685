import CHTTP
import FileAccess
import ViewRaster

/// A request body as it arrives: a scene, or multipart with a scene and its assets.
final class Upload {
  private var parts: [(name: String, bytes: [UInt8])] = []
  private var multipart: OpaquePointer?
  private var isMalformed = false

  private static let scenePart = "scene"

  init(_ connection: OpaquePointer?, contentType: String?) {
    guard contentType?.lowercased().hasPrefix("multipart/") == true else {
      parts = [(Self.scenePart, [])]
      return
    }
    let receive: MHD_PostDataIterator = { context, _, key, _, _, _, data, offset, count in
      guard let context, let key else { return .NO }
      let upload = Unmanaged<Upload>.fromOpaque(context).takeUnretainedValue()
      let name = String(cString: key)
      if upload.parts.last?.name != name
        || (offset == 0 && upload.parts.last?.bytes.isEmpty == false)
      {
        upload.parts.append((name, []))
      }
      upload.parts[upload.parts.count - 1].bytes += UnsafeRawBufferPointer(
        start: data, count: count)
      return .YES
    }
    multipart = MHD_create_post_processor(
      connection, 1 << 16, receive, Unmanaged.passUnretained(self).toOpaque())
    isMalformed = multipart == nil
  }

  deinit { if let multipart { MHD_destroy_post_processor(multipart) } }

  func append(_ data: UnsafePointer<CChar>?, count: Int) {
    if isMalformed { return }
    guard let multipart else {
      return parts[0].bytes += UnsafeRawBufferPointer(start: data, count: count)
    }
    isMalformed = MHD_post_process(multipart, data, count) == .NO
  }

  func finish() throws(RenderError) -> Body {
    if let multipart, MHD_destroy_post_processor(multipart) == .NO { isMalformed = true }
    multipart = nil
    guard !isMalformed else {
      throw RenderError(.syntax, "the multipart body is malformed or cut off")
    }
    var named: [String: FileBytes] = [:]
    while let (name, bytes) = parts.popLast() {
      guard named.updateValue(FileBytes(bytes), forKey: name) == nil else {
        throw RenderError(.syntax, "two parts are named \(name.quoted)")
      }
    }
    guard let scene = named.removeValue(forKey: Self.scenePart) else {
      throw RenderError(.syntax, "expected a part named \"scene\"")
    }
    return Body(scene: scene, assets: named)
  }
}

struct Body: Sendable {
  let scene: FileBytes
  let assets: [String: FileBytes]
}
