import Glibc
import ViewRaster

extension Reply {
  /// How long a picture with a placeholder may be kept. Its image may be there soon.
  private static let placeholderSeconds = 60

  /// With `staysInFile`, a video is not read into memory.
  init(_ export: Export, staysInFile: Bool = false) {
    if staysInFile, case .file(let video) = export.content {
      self.init([], type: export.format.mediaType)
      file = video
    } else {
      self.init(export.bytes, type: export.format.mediaType)
    }
    durations = export.durations
    addHeaders(for: export.warnings)
    guard !export.cutLabels.isEmpty else { return }
    headers["X-Render-Cut-Text"] = Self.text(of: export.cutLabels)
    warnings += export.cutLabels.prefix(10).map { String($0.description.prefix(1000)) }
  }

  mutating func addHeaders(for warnings: [Diagnostic]) {
    self.warnings = warnings.prefix(100).map { String($0.description.prefix(1000)) }
    headers["X-Render-Warnings"] = String(warnings.count)
    if !warnings.isEmpty { headers["X-Render-Warning-Text"] = Self.text(of: warnings) }
  }

  /// The tag comes from the bytes, so it is right whatever the picture was made from.
  init(_ export: Export, caching: Order.Caching, maxAge: Int) {
    self.init(export)
    let tag = "\"\(body.sha256.prefix(32))\""
    let left = caching.expires.map { max(0, $0 - time(nil) - 1) } ?? .max
    let seconds = min(
      maxAge, left, export.topics.contains(.placeholder) ? Self.placeholderSeconds : .max)
    headers["ETag"] = tag
    headers["Cache-Control"] = (caching.isPublic ? "public" : "private") + ", max-age=\(seconds)"
    // libmicrohttpd sends no body with this status, but tells its length.
    if caching.knownTags.contains(tag) || caching.knownTags == "*" { status = 304 }
  }

  /// The first warnings, one to a line, percent-encoded so that a scene's words cannot become a
  /// header.
  private static func text(of warnings: [Diagnostic]) -> String {
    let lines = warnings.prefix(10).map(\.description).joined(separator: "\n")
    return String(decoding: lines.utf8.prefix(1000), as: UTF8.self).utf8.map { byte in
      (32..<127).contains(byte) && byte != UInt8(ascii: "%")
        ? String(Unicode.Scalar(byte)) : "%" + byte.hex
    }.joined()
  }
}
