import Budgeting
import FileAccess
import Pixels
import ViewTree

/// Reads a .cube file, as Adobe specifies it and as DaVinci Resolve extends it: a line, a cube, or
/// a line and then a cube.
struct CubeReader {
  private typealias Domain = (low: SIMD3<Float>, high: SIMD3<Float>)

  private let file: FileBytes
  private let budget: Budget
  private var lineNumber = 0
  private var line, cube: LookUpTable.Grid?
  private var domain: Domain = (.zero, .one)
  private var lineDomain, cubeDomain: Domain?
  private var takesVideoRange = false, givesVideoRange = false
  private var rowCount = 0
  /// Whether a keyword of the format has been met. Until then the file may be anything at all.
  private var isCubeFile = false

  init(_ file: FileBytes, budget: Budget) {
    self.file = file
    self.budget = budget
  }

  mutating func read() throws(RenderError) -> LookUpTable {
    try budget.spend(5 * Double(file.buffer.count), on: .decoding)
    var scanner = NumberScanner(file.buffer)
    while scanner.startLine() {
      lineNumber += 1
      if scanner.isAtLetter {
        try readKeyword(scanner.word(), &scanner)
      } else if !scanner.isAtEndOfLine {
        try add(row: triple(&scanner))
      }
    }
    guard expectedRows > 0 else { throw fault("expected LUT_3D_SIZE or LUT_1D_SIZE") }
    guard rowCount == expectedRows else {
      throw fault("the file ends after \(rowCount.grouped) of \(expectedRows.grouped) rows")
    }
    line?.domain = lineDomain ?? domain
    cube?.domain = cubeDomain ?? (line == nil ? domain : (.zero, .one))
    if takesVideoRange, let first = line ?? cube {
      first.domain = (first.domain.low.inFullRange, first.domain.high.inFullRange)
    }
    if givesVideoRange, let last = (cube ?? line)?.nodes {
      for node in last.indices {
        last[node] = SIMD4(SIMD3(last[node].x, last[node].y, last[node].z).inFullRange, 0)
      }
    }
    return LookUpTable(line: line, cube: cube)
  }

  private var expectedRows: Int { (line?.nodes.count ?? 0) + (cube?.nodes.count ?? 0) }

  private mutating func readKeyword(_ word: String, _ scanner: inout NumberScanner)
    throws(RenderError)
  {
    let keyword = word.uppercased()
    if keyword == "TITLE" { return }
    try budget.spend(500, on: .decoding)
    isCubeFile = isCubeFile || ["LUT_1D_SIZE", "LUT_3D_SIZE"].contains(keyword)
    switch keyword {
    case "LUT_1D_SIZE" where line == nil && rowCount == 0:
      line = try LookUpTable.Grid(size: size(&scanner, upTo: 65_536), isCube: false, budget: budget)
    case "LUT_3D_SIZE" where cube == nil && rowCount == 0:
      cube = try LookUpTable.Grid(size: size(&scanner, upTo: 256), isCube: true, budget: budget)
    case "LUT_1D_SIZE", "LUT_3D_SIZE": throw fault("expected \(keyword) once, before the rows")
    case "DOMAIN_MIN": domain.low = try triple(&scanner)
    case "DOMAIN_MAX": domain.high = try triple(&scanner)
    case "LUT_1D_INPUT_RANGE": lineDomain = try range(&scanner)
    case "LUT_3D_INPUT_RANGE": cubeDomain = try range(&scanner)
    case "LUT_IN_VIDEO_RANGE": takesVideoRange = true
    case "LUT_OUT_VIDEO_RANGE": givesVideoRange = true
    default: throw fault("expected a keyword or three numbers", found: word)
    }
  }

  private mutating func add(row: SIMD3<Float>) throws(RenderError) {
    guard rowCount < expectedRows else {
      throw fault(
        expectedRows == 0
          ? "expected LUT_3D_SIZE or LUT_1D_SIZE before the rows"
          : "expected only \(expectedRows.grouped) rows")
    }
    guard rowCount > 0 || all(domain.low .< domain.high) else {
      throw fault("expected DOMAIN_MIN to be below DOMAIN_MAX")
    }
    let lineRows = line?.size ?? 0
    if rowCount < lineRows {
      line?.nodes[rowCount] = SIMD4(row, 0)
    } else {
      cube?.nodes[rowCount - lineRows] = SIMD4(row, 0)
    }
    rowCount += 1
  }

  private func triple(_ scanner: inout NumberScanner) throws(RenderError) -> SIMD3<Float> {
    guard let red = scanner.number(), let green = scanner.number(), let blue = scanner.number(),
      scanner.isAtEndOfLine
    else { throw fault("expected three numbers", found: scanner.line) }
    return SIMD3(red, green, blue)
  }

  private func range(_ scanner: inout NumberScanner) throws(RenderError) -> Domain {
    guard let low = scanner.number(), let high = scanner.number(), low < high else {
      throw fault("expected two rising numbers", found: scanner.line)
    }
    return (SIMD3(repeating: low), SIMD3(repeating: high))
  }

  private func size(_ scanner: inout NumberScanner, upTo limit: Int) throws(RenderError) -> Int {
    guard let size = scanner.number().flatMap({ Int(exactly: $0) }), (2...limit).contains(size)
    else {
      throw fault("expected a size from 2 to \(limit.grouped)", found: scanner.line)
    }
    return size
  }

  private func fault(_ message: String, found text: String? = nil) -> RenderError {
    let found = text.map { isCubeFile ? ", but found \($0.quoted)" : ", as a .cube file has them" }
    return RenderError(.asset, "line \(max(lineNumber, 1)): \(message)\(found ?? "")")
  }
}

extension SIMD3<Float> {
  /// Video's range has black at 64 and white at 940, of 1023.
  fileprivate var inFullRange: Self { (self * 1023 - 64) / (940 - 64) }
}
