import FileAccess
import Testing
import ViewRaster

@testable import RenderService

struct MultipartTests {
  private func parts(_ lines: String...) throws -> [String: String] {
    let body = Array(lines.joined(separator: "\r\n").utf8)
    let parts = try Multipart(FileBytes(body), boundary: "X").parts()
    return parts.names.reduce(into: [:]) {
      $0[$1] = parts[$1].map { String(decoding: $0.buffer, as: UTF8.self) }
    }
  }

  private func head(_ parameters: String) -> String {
    "Content-Disposition: form-data; " + parameters
  }

  @Test func onlyAWholeDelimiterEndsAPart() throws {
    let read = try parts(
      "preamble", "--X ", head("name=a"), "", "one", "--Xy", "--X", head("name=\"b\""), "", "",
      "--X--",
      "epilogue")
    #expect(read == ["a": "one\r\n--Xy", "b": ""])
  }

  @Test(arguments: [
    #"name="café a.png""#, #"name="café\ a.png""#, "name*=utf-8''caf%C3%A9%20a.png",
    #"name="=?utf-8?B?Y2Fmw6kgYS5wbmc=?=""#, #"filename="b"; NAME="café a.png""#,
  ])
  func namesAreReadAsClientsWriteThem(parameters: String) throws {
    #expect(try parts("--X", head(parameters), "", "1", "--X--") == ["café a.png": "1"])
  }

  @Test func faultsAreNamed() {
    expectError(.syntax, containing: "cut off") { try parts("--X", head("name=a"), "", "1") }
    expectError(.syntax, containing: "no name") { try parts("--X", "A: b", "", "1", "--X--") }
    expectError(.syntax, containing: "two parts are named \"a\"") {
      try parts("--X", head("name=a"), "", "1", "--X", head("name=a"), "", "2", "--X--")
    }
  }
}
