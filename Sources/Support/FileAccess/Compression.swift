import CDeflate
import ViewDiagnostics

/// The ways in which HTTP bodies come compressed.
package enum Compression: String, Sendable {
  case gzip, deflate

  /// The first that a `Content-Encoding` header lists. Object stores list other words too.
  package init?(contentEncoding header: String) {
    let names = header.headerList.map { $0 == "x-gzip" ? "gzip" : $0 }
    guard let first = names.compactMap(Self.init(rawValue:)).first else { return nil }
    self = first
  }

  /// The original bytes. Nil if there are more of them than `limit`.
  package func decompress(_ input: [UInt8], limit: Int) throws(RenderError) -> [UInt8]? {
    guard let decompressor = libdeflate_alloc_decompressor() else {
      throw RenderError(.system, "there is not enough memory")
    }
    defer { libdeflate_free_decompressor(decompressor) }
    let decompress = self == .gzip ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex
    var output = [UInt8](repeating: 0, count: min(4 * input.count, limit))
    var (read, written) = (0, 0)
    // A gzip file may have several members, one after another.
    while read < input.count {
      var (taken, given) = (0, 0)
      let result = input[read...].withUnsafeBytes { rest in
        output.withUnsafeMutableBytes { room in
          decompress(
            decompressor, rest.baseAddress, rest.count, room.baseAddress?.advanced(by: written),
            room.count - written, &taken, &given)
        }
      }
      if result == LIBDEFLATE_INSUFFICIENT_SPACE {
        guard output.count < limit else { return nil }
        output += repeatElement(0, count: min(output.count, limit - output.count))
      } else if result == LIBDEFLATE_SUCCESS {
        (read, written) = (read + taken, written + given)
      } else {
        throw RenderError(
          .syntax, "the body is not whole \(rawValue), as its Content-Encoding says")
      }
    }
    output.removeLast(output.count - written)
    return output
  }
}

extension FileBytes {
  package var isGzip: Bool { buffer.starts(with: [0x1F, 0x8B]) }

  /// What a .svgz or a .tgs holds.
  package func gunzipped(limit: Int) throws(RenderError) -> FileBytes {
    guard let result = try? [Compression.gzip.decompress(Array(buffer), limit: limit)] else {
      throw RenderError(.syntax, "it is not a valid gzip file: the file is cut off or damaged")
    }
    guard let bytes = result[0] else {
      throw RenderError(.limit, "it unpacks to more than the limit of \(limit.grouped) bytes")
    }
    return FileBytes(bytes)
  }
}

extension String {
  /// The items of an HTTP header that is a list, in lowercase.
  package var headerList: [String] { lowercased().split(separator: ",").map(\.trimmed) }
}
