import SceneFormat
import ViewRaster

/// Rows as a spreadsheet saves them. The template tells which line is the header, and so which
/// delimiter is meant.
struct Sheet {
  private let text: [UInt8]
  private let targets: ChangeTargets
  /// The likeliest first. With one column there is no delimiter, and a comma is only text.
  private let delimiters: [UInt8]

  /// How far down a header is looked for.
  private static let headerRecords = 50

  init(_ bytes: UnsafeRawBufferPointer, hasTabs: Bool, for targets: ChangeTargets)
    throws(RenderError)
  {
    delimiters = Array((hasTabs ? "\t,;" : "\0,;\t").utf8)
    let feed = UInt8(ascii: "\n")
    let carriageReturn = UInt8(ascii: "\r")
    let body = bytes.withoutByteOrderMark
    guard !body.contains(0), String(validating: body, as: UTF8.self) != nil else {
      let remedy = "give its encoding, as in --encoding windows-1252, or save it as \"CSV UTF-8\""
      throw RenderError(.syntax, "the sheet is not UTF-8 and does not say what it is; " + remedy)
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

  func rows() throws(RenderError) -> Rows {
    guard let (header, delimiter) = header else { return Rows(all: []) }
    guard header.cells?.count(where: { !$0.trimmed.isEmpty }) ?? 0 <= Scene.Change.limit else {
      throw RenderError(
        .limit, "there are more columns than the limit of \(Scene.Change.limit.grouped)")
    }
    let columns = (header.cells ?? []).map { targets.respelled($0.trimmed) }
    // Other messages quote the header, and this may be no sheet at all.
    guard columns.contains(where: { Row.isFileColumn($0) || targets.isAttempt(atKey: $0) }) else {
      throw RenderError(
        .scene, "expected a header with columns of a view's id, a dot and a key, as in title.text")
    }
    let remarks = try remarks(among: columns, onLine: header.line)
    let rows = CSVRecords(text, delimiter: delimiter).compactMap { record -> Row? in
      guard record.line > header.line, record.cells != header.cells, !record.isEmpty else {
        return nil
      }
      let cells = Result { () throws(RenderError) in
        try Self.cells(of: record, under: columns, delimiter: delimiter)
      }
      return Row(line: record.line, cells: cells.map { $0.filter { !remarks.contains($0.key) } })
    }
    let warnings = remarks.map {
      Diagnostic(
        "the column \($0.quoted) is no ID.KEY, so it is left out", at: "line \(header.line)")
    }
    return Rows(all: rows, warnings: warnings)
  }

  /// The first record among those that look most like a header.
  private var header: (CSVRecords.Record, delimiter: UInt8)? {
    let candidates = delimiters.flatMap { delimiter in
      Array(
        CSVRecords(text, delimiter: delimiter).lazy.filter { !$0.isEmpty }.prefix(
          Self.headerRecords)
      )
      .map { (record: $0, delimiter: delimiter, score: score(of: $0.cells ?? [])) }
    }
    return candidates.max { $0.score < $1.score }.map { ($0.record, $0.delimiter) }
  }

  /// Known columns count most. Those that only look like one find a header that is misspelt.
  private func score(of cells: [String]) -> Int {
    cells.prefix(Scene.Change.limit).map { targets.respelled($0.trimmed) }.reduce(0) {
      score, cell in
      let isKnown = targets.knows(cell) && (try? targets.check(cell)) != nil
      if isKnown || Row.isFileColumn(cell) { return score + Scene.Change.limit }
      return score + (cell.contains(".") && !cell.contains(where: " ,;\t".contains) ? 1 : 0)
    }
  }

  /// The columns that are for people. It throws for one that is a misspelt change.
  private func remarks(among columns: [String], onLine line: Int) throws(RenderError) -> [String] {
    let named = columns.filter { !$0.isEmpty }
    let remarks = named.filter { !Row.isFileColumn($0) && !targets.resemblesKey($0) }
    let checked =
      named.contains(where: targets.knows) ? named.filter { !remarks.contains($0) } : named
    var seen: Set<String> = []
    do throws(RenderError) {
      for column in checked {
        guard seen.insert(column).inserted else {
          throw RenderError(.scene, "two columns are named \(column.quoted)")
        }
        if !Row.isFileColumn(column) { try targets.check(column) }
      }
    } catch {
      throw RenderError(error.kind, error.description, at: "line \(line)")
    }
    return remarks
  }

  private static func cells(of record: CSVRecords.Record, under columns: [String], delimiter: UInt8)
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
      var change = Scene.Change(columns[index], to: cell)
      change.mayHaveDecimalComma = mayHaveDecimalComma(cell, delimiter: delimiter)
      changes.append(change)
    }
    return changes
  }

  /// Spreadsheets part cells by semicolons where a comma is the decimal sign. In other sheets,
  /// `1,500` may as well be fifteen hundred.
  private static func mayHaveDecimalComma(_ cell: String, delimiter: UInt8) -> Bool {
    let halves = cell.utf8.split(separator: UInt8(ascii: ","), maxSplits: 2)
    guard halves.count == 2 else { return false }
    return delimiter == UInt8(ascii: ";") || halves[1].prefix { (48...57).contains($0) }.count != 3
  }
}

extension CSVRecords.Record {
  /// A table that was copied from a page may still have its code fence.
  fileprivate var isEmpty: Bool {
    cells?.allSatisfy(\.trimmed.isEmpty) == true || cells == ["```"]
  }
}
