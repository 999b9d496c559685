import FileAccess

/// A finished file. A video stays where its encoder has written it.
package enum Encoded: Sendable {
  case bytes([UInt8])
  case file(Descriptor)

  package var count: Int {
    switch self {
    case .bytes(let bytes): bytes.count
    case .file(let file): file.size
    }
  }

  package var bytes: [UInt8] {
    switch self {
    case .bytes(let bytes): bytes
    case .file(let file): file.bytes()
    }
  }
}
