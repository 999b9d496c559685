import Budgeting
import CText
import FileAccess
import Glibc
import ViewTree

/// A scene's font as a file in memory, since Fontconfig opens fonts by path.
final class FontFile {
  /// What messages call it.
  let name: String
  var alias: FontAlias?
  private let file: Descriptor
  private var lease: MemoryBudget.Lease?

  /// Well above the largest CJK fonts.
  private static let mostUnpackedBytes = 64_000_000

  var path: String { "/proc/self/fd/\(file.number)" }

  var unreadable: RenderError {
    RenderError(
      .asset,
      "cannot read the font \(name): expected a whole TrueType, OpenType, WOFF or WOFF2 file")
  }

  init(name: String, bytes: FileBytes, budget: Budget) throws(RenderError) {
    self.name = name
    file = try .memoryFile()
    do throws(RenderError) {
      try bytes.refuseLFSPointer()
    } catch {
      throw RenderError(.asset, "cannot read the font \(name): \(error)")
    }
    let isPacked = ["wOFF", "wOF2"].contains { bytes.buffer.starts(with: $0.utf8) }
    let plain = isPacked ? try unpacked(bytes) : bytes
    lease = try budget.lease(Double(plain.buffer.count))
    try budget.spend(2_000_000 + Double(plain.buffer.count) * (isPacked ? 5 : 1), on: .text)
    let isOpenType = ["\0\u{1}\0\0", "OTTO", "true", "ttcf"].contains {
      plain.buffer.starts(with: $0.utf8)
    }
    guard isOpenType else { throw unreadable }
    try Output.write(UnsafeRawBufferPointer(plain.buffer), toDescriptor: file.number)
    for (offset, bytes) in try ColorTable.disguises(in: plain, budget: budget) {
      guard pwrite(file.number, bytes, bytes.count, offset) == bytes.count else { throw unreadable }
    }
  }

  /// HarfBuzz reads no WOFF, but FreeType rebuilds the font inside one.
  private func unpacked(_ packed: FileBytes) throws(RenderError) -> FileBytes {
    guard var header = try? ByteReader(packed).advanced(by: 16), let size = try? header.unsigned(4)
    else {
      throw unreadable
    }
    guard size <= Self.mostUnpackedBytes else {
      let limit = "the limit of \(Self.mostUnpackedBytes.grouped) bytes"
      throw RenderError(.limit, "the font \(name) unpacks to more than \(limit)")
    }
    var library: OpaquePointer?
    guard c.FT_Init_FreeType(&library) == 0 else { throw unreadable }
    // Closing the library closes the face too.
    defer { withExtendedLifetime(packed) { _ = c.FT_Done_FreeType(library) } }
    var face: OpaquePointer?
    var count: UInt = 0
    guard
      c.FT_New_Memory_Face(library, packed.buffer.baseAddress, packed.buffer.count, 0, &face) == 0,
      c.FT_Load_Sfnt_Table(face, 0, 0, nil, &count) == 0
    else { throw unreadable }
    var font = [UInt8](repeating: 0, count: Int(count))
    guard c.FT_Load_Sfnt_Table(face, 0, 0, &font, &count) == 0 else { throw unreadable }
    try? Self.endLastGlyph(in: &font)
    return FileBytes(font)
  }

  /// FreeType 2.12 lets the last glyph of a WOFF2 font end past its table, and HarfBuzz then drops
  /// it.
  private static func endLastGlyph(in font: inout [UInt8]) throws {
    let tables = try FontTables(FileBytes(font))
    guard let offsets = tables["loca"], let glyphs = tables["glyf"],
      let format = tables.number(in: "head", at: 50)
    else { return }
    let size = format == 0 ? 2 : 4
    var last = try offsets.advanced(by: offsets.range.count - size)
    let place = last.range
    let end = min(try last.unsigned(size), size == 2 ? glyphs.range.count / 2 : glyphs.range.count)
    font.replaceSubrange(place, with: end.bigEndianBytes(size))
  }
}
