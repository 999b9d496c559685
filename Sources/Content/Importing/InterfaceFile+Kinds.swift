import FileAccess
import ViewTree

extension InterfaceFile {
  private static let compiledMarks = ["NIBArchive", "bplist"]
  private static let compiled = RenderError(
    .syntax, "it is a compiled nib; give the .xib or .storyboard that it was built from")

  /// Whether a file starts as XML or a compiled nib does, and so not as JSON.
  package static func recognizes(_ bytes: FileBytes) -> Bool {
    defer { withExtendedLifetime(bytes) {} }
    // A gzip header may hold any byte, "<" too.
    if bytes.isGzip { return false }
    // Byte-order marks and the zeros of UTF-16 are passed over.
    let first = bytes.buffer.first { $0 > 32 && $0 < 128 }
    return first == UInt8(ascii: "<")
      || compiledMarks.contains { bytes.buffer.starts(with: $0.utf8) }
  }

  /// The system that a file was made for, if that is not iOS.
  package static func otherSystem(of bytes: FileBytes) -> String? {
    defer { withExtendedLifetime(bytes) {} }
    let start = String(decoding: bytes.buffer.prefix(1000), as: UTF8.self)
    let tag = start.split(separator: "<").first {
      $0.hasPrefix("document") || $0.hasPrefix("archive")
    }
    let systems = [".Cocoa.": "macOS", "MacOSX": "macOS", "WatchKit": "watchOS", "AppleTV": "tvOS"]
    return systems.sorted(by: <).first { tag?.firstRange(of: $0.key) != nil }?.value
  }

  /// A compiled nib or storyboard may be a folder, which only its name tells.
  package static func refuseCompiled(path: String) throws(RenderError) {
    if ["nib", "storyboardc"].contains(path.fileExtension), path.realPath != nil { throw compiled }
  }

  static func refuseOtherKinds(of file: FileBytes) throws(RenderError) {
    let bytes = file.buffer
    if let system = otherSystem(of: file) {
      throw RenderError(
        .scene, "it is a \(system) xib or storyboard; only those of iOS can be imported")
    }
    if compiledMarks.contains(where: { bytes.starts(with: $0.utf8) }) { throw compiled }
    guard !bytes.contains(0) else {
      throw RenderError(.syntax, "expected UTF-8 text; save the file in that encoding")
    }
    var line = 1
    for index in bytes.indices {
      if bytes[index] == UInt8(ascii: "\n") { line += 1 }
      guard bytes[index] == UInt8(ascii: "<") else { continue }
      if bytes[index...].starts(with: "<<<<<<< ".utf8) {
        throw RenderError(
          .syntax, "the file has merge conflict markers; resolve the conflict first",
          at: "line \(line)")
      }
      // Entities would be declared in a DOCTYPE.
      if bytes[index...].starts(with: "<!DOCTYPE".utf8) {
        throw RenderError(
          .syntax, "expected a xib or a storyboard, which has no DOCTYPE", at: "line \(line)")
      }
    }
  }

  static func refuseOtherKinds(of document: Element) throws(RenderError) {
    let kind = (document["type"] ?? "") + " " + (document["targetRuntime"] ?? "")
    if document.name == "archive" {
      throw RenderError(
        .scene, "it is a xib in the format of Xcode 4; open it in a newer Xcode, and save it")
    }
    guard document.name == "document", kind.firstRange(of: "CocoaTouch") != nil else {
      throw RenderError(.syntax, "expected a scene, a xib or a storyboard, but found other XML")
    }
  }
}
