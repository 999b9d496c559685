import SceneFormat
import ViewRaster

/// Rows as a spreadsheet saves them. The template tells which line is the header, and so which
/// delimiter is meant.
struct Sheet {
  private let text: [UInt8]
  private let targets: ChangeTargets

  /// With one column there is no delimiter, and a comma is only text.
  private static let delimiters = [0] + Array(",;\t".utf8)
  /// How far down a header is looked for.
  private static let headerRecords = 50

  init(_ bytes: UnsafeRawBufferPointer, for targets: ChangeTargets) throws(RenderError) {
    let (feed, carriageReturn) = (UInt8(ascii: "\n"), UInt8(ascii: "\r"))
    let body = bytes.withoutByteOrderMark
    guard !body.contains(0), String(validating: body, as: UTF8.self) != nil else {
      throw RenderError(.syntax, "expected UTF-8 text; save the sheet as \"CSV UTF-8\"")
    }
    var text: [UInt8] = []
    text.reserveCapacity(body.count + 1)
    for (index, byte) in body.enumerated()
    where byte != feed || index == 0 || body[index - 1] != carriageReturn {
      text.append(byte == carriageReturn ? feed : byte)
    }
    text.append(feed)
    self.text = text
    self.targets = targets
  }

  func rows() throws(RenderError) -> [Row] {
    guard let (header, dialect) = header else { return [] }
    let columns = (header.cells ?? []).map(\.trimmed)
    try check(columns, onLine: header.line)
    return CSVRecords(text, dialect: dialect).compactMap { record in
      let cells = record.cells?.map(\.trimmed)
      guard record.line > header.line, cells != columns, cells?.allSatisfy(\.isEmpty) != true else {
        return nil
      }
      return Row(
        line: record.line,
        cells: Result { () throws(RenderError) in try Self.cells(of: record, under: columns) })
    }
  }

  /// The first record among those that look most like a header.
  private var header: (CSVRecords.Record, CSVRecords.Dialect)? {
    let candidates = Self.delimiters.flatMap { delimiter in
      CSVRecords(text, dialect: .init(delimiter: delimiter, trims: true)).lazy
        .filter { $0.cells?.allSatisfy(\.trimmed.isEmpty) == false }.prefix(Self.headerRecords)
        .map { (record: $0, delimiter: delimiter, score: score(of: $0.cells ?? [])) }
    }
    guard let best = candidates.max(by: { $0.score < $1.score }) else { return nil }
    let exact = CSVRecords(text, dialect: .init(delimiter: best.delimiter))
      .first { $0.line >= best.record.line }
    return (best.record, .init(delimiter: best.delimiter, trims: exact?.cells != best.record.cells))
  }

  /// Known columns count most. Those that only look like one find a header that is misspelt.
  private func score(of cells: [String]) -> Int {
    cells.prefix(Scene.Change.limit).map(\.trimmed).reduce(0) { score, cell in
      let isKnown = targets.knows(cell) && (try? targets.check(cell)) != nil
      if isKnown || Row.isFileColumn(cell) { return score + Scene.Change.limit }
      return score + (cell.contains(".") && !cell.contains(where: " ,;\t".contains) ? 1 : 0)
    }
  }

  private func check(_ columns: [String], onLine line: Int) throws(RenderError) {
    var seen: Set<String> = []
    for column in columns where !column.isEmpty {
      do throws(RenderError) {
        guard seen.insert(column).inserted else {
          throw RenderError(.scene, "two columns are named \(column.quoted)")
        }
        if !Row.isFileColumn(column) { try targets.check(column) }
      } catch {
        throw RenderError(error.kind, error.description, at: "line \(line)")
      }
    }
  }

  private static func cells(of record: CSVRecords.Record, under columns: [String])
    throws(RenderError) -> [Scene.Change]
  {
    guard let cells = record.cells else {
      throw RenderError(
        .syntax, "a cell starts with a quote but does not end with one; write \"\" for one inside")
    }
    var changes: [Scene.Change] = []
    for (index, cell) in cells.enumerated() where !cell.trimmed.isEmpty {
      guard index < columns.count, !columns[index].isEmpty else {
        let cause = "a cell that holds the delimiter needs quotes"
        throw RenderError(.syntax, "cell \(index + 1), \(cell.quoted), has no column; \(cause)")
      }
      let isShown = columns[index].foldedName.hasSuffix(".text")
      changes.append(Scene.Change(columns[index], to: isShown ? cell : cell.trimmed))
    }
    return changes
  }
}
