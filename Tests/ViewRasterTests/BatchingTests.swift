import FileAccess
import Testing
import ViewRaster

@testable import Batching

struct BatchingTests {
  /// The values of each row, or nil for a row that cannot be read.
  private func values(_ text: String, named name: String = "rows.csv") throws -> [[String]?] {
    let template = try Scene(json: #"{"id": "a", "text": "", "subviews": [{"id": "b"}]}"#)
    var values: [[String]?] = []
    try withTemporaryFolder { folder in
      try Folder.write(Array(text.utf8), to: "\(folder)/\(name)")
      values = try Rows(file: "\(folder)/\(name)", for: template, limits: Limits()).all.map {
        try? $0.changes.get().map(\.value)
      }
    }
    return values
  }

  @Test(arguments: [
    "a.text,b.text\n\"x, y\",z\n", "\u{FEFF}a.text;b.text\r\nx, y;z\r\n;\r\n",
    "Table 1\ra.text\tb.text\rx, y\tz", " a.text , b.text \n\n\"x, y\" , z ",
  ])
  func sheetsAreReadAsSpreadsheetsSaveThem(text: String) throws {
    #expect(try values(text) == [["x, y", "z"]])
  }

  @Test func aBrokenQuoteSpoilsOnlyItsLine() throws {
    let read = try values("a.text,b.text\n\"open,1\n5\" disk,2\nplain,\n")
    #expect(read == [nil, ["5\" disk", "2"], ["plain"]])
  }

  @Test func outputsStayInsideTheirFolderAndApart() throws {
    var names = OutputNames(in: "out", format: .png, files: RunFiles())
    #expect(try names.take("a", forLine: 2).path == "out/a.png")
    #expect(try names.take("b/a.jpg", forLine: 3).format == .jpeg)
    expectError(.scene, containing: "already that of line 2") {
      try names.take("a.png", forLine: 4)
    }
    expectError(.scene, containing: "outside") { try names.take("../a", forLine: 5) }
  }
}
