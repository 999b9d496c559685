import CCodecs
import CSystem
import FileAccess
import Pixels
import ViewTree

/// Cuts a baseline JPEG into small ones without loss, from the top down. Each decodes by itself.
final class JPEGCutter {
  /// The pixels of one block of each component. Cuts lie on their grid.
  let unit: PixelRect
  private let segments: JPEGSegments
  private let scan: OpaquePointer
  private let bounds: PixelRect
  private var nextRow = 0
  /// The rows that the next cut may share with the last.
  private var rows: [Int: [UInt8]] = [:]

  /// Every DC table that a scan can name, with sizes 0 to 11 as codes of four bits.
  private static let dcTables: [UInt8] = (0..<4).flatMap { (table: UInt8) -> [UInt8] in
    [0xFF, 0xC4, 0, 31, table] + (1...16).map { $0 == 4 ? 12 : 0 } + Array(0..<12)
  }

  /// Throws for any file that is not as cameras write them.
  init(_ file: FileBytes, bounds: PixelRect) throws {
    let segments = try JPEGSegments(file)
    let data = UnsafeBufferPointer(rebasing: file.buffer[segments.rest.range])
    let hasEnd =
      data.suffix(2).elementsEqual(JPEGSegments.end)
      || system_find(data.baseAddress, data.count, JPEGSegments.end, 2) >= 0
    let components = try segments.components()
    let across = components.map(\.across).max() ?? 1
    unit = PixelRect(width: 8 * across, height: 8 * (components.map(\.down).max() ?? 1))
    var interval = segments.all.last { $0.marker == JPEGSegments.restartInterval }?.content
    guard hasEnd, [unit.width, unit.height].allSatisfy({ 64.isMultiple(of: $0) }),
      let scan = codec_open_jpeg_scan(
        CodecBytes(start: data.baseAddress, count: data.count), (bounds.width - 1) / unit.width + 1,
        try interval?.unsigned(2) ?? 0)
    else { throw JPEGSegments.Unusual() }
    self.segments = segments
    self.scan = scan
    self.bounds = bounds
    func table(_ range: Range<Int>) -> CodecBytes {
      CodecBytes(start: file.buffer.baseAddress?.advanced(by: range.lowerBound), count: range.count)
    }
    for component in components {
      let blocks = Int32(component.across * component.down)
      guard codec_add_jpeg_component(scan, blocks, table(component.dc), table(component.ac)) else {
        throw JPEGSegments.Unusual()
      }
    }
  }

  deinit { codec_close_jpeg_scan(scan) }

  /// The file of an area that starts on the grid. Every cut must have the same columns, and may
  /// share two rows of units with the one before. It throws if the data is damaged.
  func cut(_ area: PixelRect) throws(JPEGSegments.Unusual) -> FileBytes {
    let columns = area.minX / unit.width..<(area.maxX - 1) / unit.width + 1
    let wanted = area.minY / unit.height..<(area.maxY - 1) / unit.height + 1
    while nextRow < wanted.upperBound {
      let kept = wanted.contains(nextRow) ? columns : 0..<0
      let row = codec_cut_jpeg_row(scan, kept.lowerBound, kept.upperBound)
      guard row.start != nil else { throw JPEGSegments.Unusual() }
      if !kept.isEmpty {
        rows[nextRow] = Array(UnsafeBufferPointer(start: row.start, count: row.count))
      }
      nextRow += 1
    }
    var file = head(for: area, unitsInRow: columns.count)
    for (interval, row) in wanted.enumerated() {
      file += rows[row] ?? []
      file += row == wanted.last ? JPEGSegments.end : JPEGSegments.restartMarker(after: interval)
    }
    rows = rows.filter { $0.key >= nextRow - 2 }
    return FileBytes(file)
  }

  /// Of the application's segments, only JFIF's and Adobe's bear on the pixels.
  private func head(for area: PixelRect, unitsInRow: Int) -> [UInt8] {
    let kept = segments.all.filter { $0.marker < 0xE1 || $0.marker == 0xEE }
    let parts = kept.map { $0.bytes(width: area.width, height: area.height) }
    let interval: [UInt8] = [0xFF, 0xDD, 0, 4] + unitsInRow.bigEndianBytes(2)
    return Array(
      ([JPEGSegments.start] + parts.dropLast() + [Self.dcTables, interval] + parts.suffix(1))
        .joined())
  }
}

extension JPEGSegments {
  fileprivate struct Component {
    let across, down: Int
    /// Where its tables lie in the file.
    let dc, ac: Range<Int>
  }

  /// The components of a frame whose one scan has them all, in order.
  fileprivate func components() throws -> [Component] {
    guard var frame = try all.first(where: \.isSequentialFrame)?.content.advanced(by: 5),
      var scan = all.last?.content, case let count = try frame.unsigned(1),
      try scan.unsigned(1) == count
    else { throw Unusual() }
    let tables = try tables()
    let components = try (0..<count).map { _ in
      let id = try frame.unsigned(1)
      let sampling = try frame.unsigned(2) >> 8
      guard try scan.unsigned(1) == id, case let choice = try scan.unsigned(1), choice >> 4 < 4,
        let dc = tables[choice >> 4], let ac = tables[16 + choice & 15],
        count > 1 || sampling == 0x11
      else { throw Unusual() }
      return Component(across: sampling >> 4, down: sampling & 15, dc: dc, ac: ac)
    }
    guard (1...10).contains(components.reduce(0) { $0 + $1.across * $1.down }) else {
      throw Unusual()
    }
    return components
  }

  private func tables() throws -> [Int: Range<Int>] {
    var tables: [Int: Range<Int>] = [:]
    for segment in all where segment.marker == Self.huffmanTables {
      var rest = segment.content
      while !rest.range.isEmpty {
        let id = try rest.unsigned(1)
        var counts = rest
        tables[id] = try rest.take(counts.take(16).bytes.reduce(16) { $0 + Int($1) }).range
      }
    }
    return tables
  }
}
