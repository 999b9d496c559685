import Codecs
import FileAccess
import ViewRaster

/// The release that recorded a golden, as a text chunk after the PNG's header. Goldens are accepted
/// one by one, so a folder may hold those of several releases.
enum ReleaseStamp {
  private static let headerBytes = 33
  private static let prefix = "Software\0ViewRaster "

  static func stamped(_ png: [UInt8]) -> [UInt8] {
    var file = Array(png[..<headerBytes])
    file.appendPNGChunk("tEXt", [Array((prefix + Renderer.version).utf8)])
    return file + png[headerBytes...]
  }

  /// What to add to the failure of a golden that an earlier release recorded.
  static func note(on golden: FileBytes, at path: String) -> String? {
    // The first release left no stamp, but always a record of versions.
    guard let release = release(of: golden) ?? VersionRecord(nearest: path).map({ _ in "1.0.0" }),
      numbers(in: release).lexicographicallyPrecedes(numbers(in: Renderer.version))
    else { return nil }
    return "the golden was recorded by an earlier release, \(release.withoutControls); "
      + "ViewRaster's CHANGELOG.md lists the pictures that have been corrected since"
  }

  private static func release(of golden: FileBytes) -> String? {
    guard var chunk = try? ByteReader(golden).advanced(by: headerBytes),
      let count = try? chunk.unsigned(4), (try? chunk.tag()) == "tEXt", count < 100
    else { return nil }
    let text = String(decoding: golden.buffer[chunk.range].prefix(count), as: UTF8.self)
    return text.hasPrefix(prefix) ? String(text.dropFirst(prefix.count)) : nil
  }

  private static func numbers(in release: String) -> [Int] {
    release.split(separator: ".").compactMap { Int($0) }
  }
}
