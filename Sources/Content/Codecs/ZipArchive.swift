import CCodecs
import FileAccess
import ViewTree

/// A zip file in memory, whose entries are unpacked as they are asked for.
package final class ZipArchive {
  /// The entries' paths, in the order of the file.
  package private(set) var names: [String] = []
  private var entries: [String: (index: Int, size: UInt64)] = [:]
  private let file: FileBytes
  private let handle: OpaquePointer
  private let limit: Int
  private var unpacked = 0

  /// `limit` bounds the bytes of all that is unpacked.
  package init(_ file: FileBytes, limit: Int) throws(RenderError) {
    var message = CodecMessage()
    guard let handle = codec_open_archive(file.forCodec, &message) else {
      throw .broken("zip", message.string)
    }
    (self.file, self.handle, self.limit) = (file, handle, limit)
    var size: UInt64 = 0
    while let name = codec_archive_entry(handle, names.count, &size).map(String.init(cString:)) {
      entries[name] = (names.count, size)
      names.append(name)
    }
  }

  deinit { codec_close_archive(handle) }

  /// Gives nil if there is no such entry.
  package func entry(_ name: String) throws(RenderError) -> FileBytes? {
    guard let (index, size) = entries[name] else { return nil }
    guard size <= limit - unpacked else {
      throw RenderError(.limit, "it unpacks to more than the limit of \(limit.grouped) bytes")
    }
    unpacked += Int(size)
    return try FileBytes(capacity: Int(size)) { buffer throws(RenderError) in
      guard codec_unpack_entry(handle, index, buffer.baseAddress, Int(size)) else {
        throw .broken("zip", "its entry \(name.quoted) is damaged")
      }
      return Int(size)
    }
  }
}
