import CCodecs
import FileAccess
import ViewTree

extension FileBytes {
  var forCodec: CodecBytes { CodecBytes(start: buffer.baseAddress, count: buffer.count) }
}

extension CodecBytes {
  var buffer: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: start, count: count) }
}

extension CodecMessage {
  var string: String { String(terminated: text) }
}

extension String {
  /// The message in a C array of characters.
  init(terminated characters: some BitwiseCopyable) {
    let bytes = Swift.withUnsafeBytes(of: characters) { Array($0.prefix { $0 != 0 }) }
    self = String(decoding: bytes, as: UTF8.self).trimmed
  }
}
