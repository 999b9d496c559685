import Budgeting
import FileAccess
import Pixels
import ViewTree

/// A font's `COLR` table of version 1, which the HarfBuzz of Debian 12 cannot paint. Lengths are in
/// the font's units, with y up. A variable paint is read at its default.
struct ColorTable {
  /// What a paint refers to outside the table.
  struct Sources {
    let outline: (_ glyph: UInt32) -> Path
    /// A colour of the first palette; 0xFFFF is the text's own.
    let color: (_ index: Int) -> Color
  }

  /// The paints are damaged, lead in a circle, or are more than any drawing needs.
  struct Unreadable: Error {}

  private let baseGlyphs: ByteReader
  private let layers: ByteReader?
  private let clips: ByteReader?

  /// The mark takes the place of a field for variations, which are not read.
  private static let mark = (offset: 26, bytes: Array("hid1".utf8))

  /// The changes to a file that make its tables pass for version 0, with all but us.
  ///
  /// Cairo 1.18 paints a glyph when Pango measures it, with no limit: paints that lead in a circle
  /// overflow the stack.
  static func disguises(in font: FileBytes, budget: Budget) throws(RenderError)
    -> [(offset: Int, bytes: [UInt8])]
  {
    try FontTables.offsets(of: "COLR", in: font, budget: budget)
      .filter { font.buffer.dropFirst($0).starts(with: [0, 1]) }
      .flatMap { [($0, [0, 0]), ($0 + mark.offset, mark.bytes)] }
  }

  /// Gives nil for a table of version 0.
  init?(_ table: FileBytes) {
    let start = ByteReader(table)
    func list(at field: Int) -> ByteReader? {
      guard var reader = try? start.advanced(by: field), let offset = try? reader.unsigned(4) else {
        return nil
      }
      return offset == 0 ? nil : try? start.advanced(by: offset)
    }
    let isHidden = table.buffer.dropFirst(Self.mark.offset).starts(with: Self.mark.bytes)
    guard table.buffer.starts(with: [0, 1]) || isHidden, let baseGlyphs = list(at: 14) else {
      return nil
    }
    self.baseGlyphs = baseGlyphs
    layers = list(at: 18)
    clips = list(at: 22)
  }

  /// Gives nil for a glyph that the table does not have.
  func painting(of glyph: UInt32, from sources: Sources) throws -> Painting? {
    guard let root = try rootPaint(of: Int(glyph)) else { return nil }
    var reader = PaintReader(table: self, sources: sources)
    let painting = try reader.painting(at: root, depth: 0)
    let box = try clipBox(of: Int(glyph))
    let extent = painting.extent
    if let box, !box.contains(extent) { return .clipped(Path(rect: box), painting) }
    guard extent.width < 1e9 else { throw Unreadable() }
    return painting
  }

  func rootPaint(of glyph: Int) throws -> ByteReader? {
    var header = baseGlyphs
    var open = 0..<(try header.unsigned(4))
    while !open.isEmpty {
      let middle = open.lowerBound + open.count / 2
      var record = try header.advanced(by: 6 * middle)
      let found = try record.unsigned(2)
      if found == glyph { return try baseGlyphs.advanced(by: record.unsigned(4)) }
      open = found < glyph ? middle + 1..<open.upperBound : open.lowerBound..<middle
    }
    return nil
  }

  func layer(_ index: Int) throws -> ByteReader {
    guard let layers else { throw Unreadable() }
    var entry = try layers.advanced(by: 4 + 4 * index)
    return try layers.advanced(by: entry.unsigned(4))
  }

  private func clipBox(of glyph: Int) throws -> Rect? {
    guard let clips else { return nil }
    var records = try clips.advanced(by: 1)
    for _ in 0..<(try records.unsigned(4)) {
      let first = try records.unsigned(2)
      let last = try records.unsigned(2)
      let offset = try records.unsigned(3)
      guard glyph >= first, glyph <= last else { continue }
      var box = try clips.advanced(by: offset + 1)
      return Rect(around: [try box.point(), try box.point()])
    }
    return nil
  }
}

extension ByteReader {
  mutating func point() throws -> Point {
    Point(x: Double(try signed(2)), y: Double(try signed(2)))
  }

  /// OpenType's F2DOT14.
  mutating func fraction() throws -> Double { Double(try signed(2)) / 16_384 }
}
