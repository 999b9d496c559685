import SwiftParser
import SwiftSyntax

/// A Swift file, with the edits that translate it. Each edit keeps the lines of what follows, so the
/// compiler's messages point at the user's own.
final class Source {
  let path: String
  let tree: SourceFileSyntax
  private let bytes: [UInt8]
  private let locations: SourceLocationConverter
  private var edits: [(range: Range<Int>, text: String)] = []

  init(_ text: String, path: String) {
    (self.path, bytes) = (path, Array(text.utf8))
    tree = Parser.parse(source: text)
    locations = SourceLocationConverter(fileName: path, tree: tree)
  }

  var translated: String { text(of: 0..<bytes.count) }

  /// Spaces fill what is left of the node's room.
  func replace(_ node: some SyntaxProtocol, with text: String = "") {
    let range = node.offsets
    let blank = bytes[range].map { $0 == UInt8(ascii: "\n") ? $0 : UInt8(ascii: " ") }
    let taken = min(text.utf8.count, blank.firstIndex(of: UInt8(ascii: "\n")) ?? blank.count)
    edits.append((range, text + String(decoding: blank[taken...], as: UTF8.self)))
  }

  func insert(_ text: String, before node: some SyntaxProtocol) {
    insert(text, at: node.offsets.lowerBound)
  }
  func insert(_ text: String, after node: some SyntaxProtocol) {
    insert(text, at: node.offsets.upperBound)
  }

  func insert(lines: String, at offset: Int) {
    insert("\n\(lines)\n" + location(of: offset), at: offset)
  }

  /// Takes a node out, and gives its translation with its place.
  func cut(_ node: some SyntaxProtocol) -> String {
    let range = node.offsets
    let moved = text(of: range)
    edits.removeAll { range.holds($0.range) }
    replace(node)
    return moved
  }

  /// The compiler reports it, so code that an `#if` leaves out is never refused.
  func refuse(_ node: some SyntaxProtocol, _ message: String) {
    replace(node, with: "#error(\(message.debugDescription))")
  }

  private func insert(_ text: String, at offset: Int) { edits.append((offset..<offset, text)) }

  private func text(of range: Range<Int>) -> String {
    var (result, next) = (location(of: range.lowerBound), range.lowerBound)
    let inside = edits.filter { range.holds($0.range) }
    for (place, text) in inside.sorted(by: {
      ($0.range.lowerBound, $0.range.count) < ($1.range.lowerBound, $1.range.count)
    })
    where place.lowerBound >= next {
      result += String(decoding: bytes[next..<place.lowerBound], as: UTF8.self) + text
      next = place.upperBound
    }
    return result + String(decoding: bytes[next..<range.upperBound], as: UTF8.self)
  }

  /// What makes the next text count as standing at an offset.
  private func location(of offset: Int) -> String {
    let place = locations.location(for: AbsolutePosition(utf8Offset: offset))
    return "#sourceLocation(file: \(path.debugDescription), line: \(place.line))\n"
      + String(repeating: " ", count: place.column - 1)
  }
}

extension Range<Int> {
  fileprivate func holds(_ other: Range<Int>) -> Bool {
    lowerBound <= other.lowerBound && other.upperBound <= upperBound
  }
}
