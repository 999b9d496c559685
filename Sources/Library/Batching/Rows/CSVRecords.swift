import CCSV
import ViewRaster

/// The records of delimited text, by libcsv. Spaces around a cell count only inside its quotes. One
/// with a broken quote spoils only its own line.
struct CSVRecords: Sequence, IteratorProtocol {
  struct Record {
    let line: Int
    /// `cells` is nil if a quote is not closed, or text follows the closing one.
    let cells: [String]?
  }

  private struct Progress {
    var cells: [String] = []
    var isWhole = false
  }

  private let text: [UInt8]
  private let delimiter: UInt8
  private var position = 0
  private var line = 1
  /// What broken records have had read twice. Past ten times the text, each gets one line only.
  private var rereadBytes = 0

  private static let newline = UInt8(ascii: "\n")

  /// Every line of the text ends in a line feed.
  init(_ text: [UInt8], delimiter: UInt8) {
    self.text = text
    self.delimiter = delimiter
  }

  mutating func next() -> Record? {
    guard position < text.count else { return nil }
    var parser = csv_parser()
    csv_init(&parser, UInt8(CSV_STRICT | CSV_REPALL_NL))
    defer { csv_free(&parser) }
    csv_set_delim(&parser, delimiter)
    csv_set_blk_size(&parser, 4096)

    var progress = Progress()
    var end = position
    var lines = 0
    while !progress.isWhole, end < text.count, lines == 0 || rereadBytes < 10 * text.count {
      let start = end
      end = endOfLine(from: start)
      lines += 1
      guard Self.feed(text[start..<end], to: &parser, &progress) else { break }
    }
    // Only some programs quote the cells of a TSV.
    let otherwise = !progress.isWhole && delimiter == UInt8(ascii: "\t") ? unquotedCells : nil
    let record = Record(line: line, cells: progress.isWhole ? progress.cells : otherwise)
    if !progress.isWhole { rereadBytes += end - position }
    line += progress.isWhole ? lines : 1
    position = progress.isWhole ? end : endOfLine(from: position)
    return record
  }

  /// The cells of the current line, in which a quote is a character like any other.
  private var unquotedCells: [String] {
    text[position..<endOfLine(from: position)].split(
      separator: delimiter, omittingEmptySubsequences: false
    )
    .map { String(decoding: $0, as: UTF8.self).trimmed }
  }

  private func endOfLine(from start: Int) -> Int {
    text[start...].firstIndex(of: Self.newline).map { $0 + 1 } ?? text.count
  }

  /// A quote inside a cell that does not start with one, as in `5" disk`, is only a character.
  private static func feed(
    _ bytes: ArraySlice<UInt8>, to parser: inout csv_parser, _ progress: inout Progress
  ) -> Bool {
    var rest = bytes
    while true {
      rest = rest.dropFirst(parse(rest, by: &parser, &progress))
      guard !rest.isEmpty, parser.quoted == 0 else { return rest.isEmpty }
      csv_set_opts(&parser, UInt8(CSV_REPALL_NL))
      guard parse(rest.prefix(1), by: &parser, &progress) == 1 else { return false }
      rest.removeFirst()
      csv_set_opts(&parser, UInt8(CSV_STRICT | CSV_REPALL_NL))
    }
  }

  private static func parse(
    _ bytes: ArraySlice<UInt8>, by parser: inout csv_parser, _ progress: inout Progress
  ) -> Int {
    withUnsafeMutablePointer(to: &progress) { progress in
      bytes.withUnsafeBytes { bytes in
        csv_parse(
          &parser, bytes.baseAddress, bytes.count,
          { cell, count, progress in
            let text = String(
              decoding: UnsafeRawBufferPointer(start: cell, count: count), as: UTF8.self)
            progress?.assumingMemoryBound(to: Progress.self).pointee.cells.append(text)
          },
          { _, progress in progress?.assumingMemoryBound(to: Progress.self).pointee.isWhole = true
          },
          progress)
      }
    }
  }
}
