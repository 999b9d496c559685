import CSystem
import FileAccess
import FoundationEssentials
import ViewRaster

/// A multipart body, as RFC 2046 defines it. libmicrohttpd's parser refuses much that real clients
/// write.
struct Multipart {
  private let file: FileBytes
  private var body: UnsafeBufferPointer<UInt8> { file.buffer }
  private let delimiter: [UInt8]

  private static let mostParts = 10_000
  private static let longestHead = 16_384
  private static let lineEnd = Array("\r\n".utf8)

  init(_ file: FileBytes, boundary: String) {
    self.file = file
    delimiter = Array("\r\n--\(boundary)".utf8)
  }

  /// The parts by their names. What lies before the first delimiter or after the last is no part.
  func parts() throws(RenderError) -> NamedValues<FileBytes> {
    defer { file.releasePages() }
    let malformed = RenderError(.syntax, "the multipart body is malformed or cut off")
    let opening = delimiter.dropFirst(2)
    let first = body.starts(with: opening) ? opening.count : nextDelimiter(from: 0)?.upperBound
    guard var position = first else { throw malformed }
    var parts = NamedValues<FileBytes>()
    while !body[position...].starts(with: "--".utf8) {
      guard parts.count < Self.mostParts else {
        throw RenderError(
          .limit, "the body has more parts than the limit of \(Self.mostParts.grouped)")
      }
      guard let end = nextDelimiter(from: position),
        let blank = find(
          Self.lineEnd + Self.lineEnd, in: (position..<end.upperBound).prefix(Self.longestHead))
      else { throw malformed }
      guard let name = Self.name(inHead: body[position..<blank.lowerBound]) else {
        throw RenderError(.syntax, "the multipart body is malformed: a part has no name")
      }
      let content = try file.part(min(blank.upperBound, end.lowerBound)..<end.lowerBound)
      guard parts.insert(content, named: name) else {
        throw RenderError(.syntax, "two parts are named \(name.quoted)")
      }
      position = end.upperBound
    }
    return parts
  }

  /// A line that only starts like a delimiter is content.
  private func nextDelimiter(from start: Int) -> Range<Int>? {
    var position = start
    while let found = find(delimiter, in: position..<body.count) {
      let after = body[found.upperBound...]
      let unpadded = after.drop { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\t") }
      if after.starts(with: "--".utf8) || unpadded.starts(with: Self.lineEnd) { return found }
      position = found.upperBound
    }
    return nil
  }

  /// A job's body is searched a stretch at a time, so that it never lies whole in memory.
  private func find(_ needle: [UInt8], in range: Range<Int>) -> Range<Int>? {
    let step = 1 << 22
    for start in stride(from: range.lowerBound, to: range.upperBound, by: step) {
      let stretch = (start..<range.upperBound).prefix(step + needle.count)
      let offset = system_find(
        body.baseAddress?.advanced(by: start), stretch.count, needle, needle.count)
      if offset >= 0 { return stretch.dropFirst(offset).prefix(needle.count) }
      file.releasePages()
    }
    return nil
  }

  private static func name(inHead head: Slice<UnsafeBufferPointer<UInt8>>) -> String? {
    let field = "content-disposition:"
    let lines = head.split(separator: UInt8(ascii: "\n")).map {
      String(decoding: $0, as: UTF8.self)
    }
    guard let line = lines.first(where: { $0.lowercased().hasPrefix(field) }) else { return nil }
    let parameters = HeaderValue(String(line.dropFirst(field.count))).parameters
    // RFC 8187's form is a character set, a language and the escaped name, as in utf-8''caf%C3%A9.
    if let extended = parameters["name*"], extended.lowercased().hasPrefix("utf-8'") {
      let escaped = extended.utf8.dropFirst(6).drop { $0 != UInt8(ascii: "'") }.dropFirst()
      return String(decoding: escaped.percentDecoded, as: UTF8.self)
    }
    guard let name = parameters["name"] else { return nil }
    // .NET writes a name that is not ASCII as an encoded word of RFC 2047.
    let prefix = "=?utf-8?b?"
    guard name.lowercased().hasPrefix(prefix), name.hasSuffix("?="),
      let decoded = Data(base64Encoded: String(name.dropFirst(prefix.count).dropLast(2)))
    else { return name }
    return String(decoding: decoded, as: UTF8.self)
  }
}
