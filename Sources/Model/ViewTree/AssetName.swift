extension String {
  /// A name for a file in memory that follows from its content, so that equal files share it.
  package init(naming kind: String, withContent bytes: UnsafeRawBufferPointer) {
    // FNV-1a.
    let hash = bytes.reduce(UInt64(0xCBF2_9CE4_8422_2325)) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    let endings: KeyValuePairs<[UInt8], String> = [
      [0x89, 0x50]: ".png", [0xFF, 0xD8]: ".jpg", [0x25, 0x50]: ".pdf", [0x3C]: ".svg",
      [0, 1, 0, 0]: ".ttf", [0x4F, 0x54]: ".otf",
    ]
    self =
      "\(kind)-\(String(hash, radix: 16))"
      + (endings.first { bytes.starts(with: $0.key) }?.value ?? "")
  }
}
