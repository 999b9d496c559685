import CSystem
import Glibc
import ViewDiagnostics

extension FileBytes {
  /// Turns text into UTF-8. `encoding` is one of iconv's names.
  package convenience init(decoding text: UnsafeBufferPointer<UInt8>, from encoding: String)
    throws(RenderError)
  {
    guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else {
      throw RenderError(.syntax, "unknown encoding \(encoding.quoted); \"iconv -l\" lists them")
    }
    defer { iconv_close(converter) }
    try self.init(capacity: 4 * text.count) { room throws(RenderError) in
      var input = UnsafeMutableRawPointer(mutating: text.baseAddress)?.assumingMemoryBound(
        to: CChar.self)
      var output = UnsafeMutableRawPointer(room.baseAddress)?.assumingMemoryBound(to: CChar.self)
      var (unread, free) = (text.count, room.count)
      guard iconv(converter, &input, &unread, &output, &free) != -1 else {
        let place = (text.count - unread + 1).grouped
        throw RenderError(.syntax, "byte \(place) is not text in \(encoding.quoted)")
      }
      return room.count - free
    }
  }
}
