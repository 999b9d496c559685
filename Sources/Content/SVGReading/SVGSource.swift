import Codecs
import FileAccess
import ViewTree
import XMLParsing

/// The elements of one file, as it has them.
final class SVGSource: XMLVisitor {
  private(set) var root = SVGNode("svg")
  private(set) var elementsByID: [String: SVGNode] = [:]
  /// The text of all its `style` elements.
  private(set) var styleSheet = ""
  private var open: [SVGNode] = []
  private var text: [UInt8] = []
  private let session: SVGSession

  init(_ file: FileBytes, in session: SVGSession) throws(RenderError) {
    self.session = session
    let plain = try file.isGzip ? file.gunzipped(limit: session.limits.sceneBytes) : file
    defer { withExtendedLifetime(plain) {} }
    try session.spend(100 * plain.buffer.count)
    do {
      try XMLReader.read(plain.buffer, into: self)
    } catch {
      throw error.kind == .syntax ? .broken("SVG", error.description) : error
    }
  }

  func start(_ name: String, attributes: [(name: String, value: String)], line: Int)
    throws(RenderError)
  {
    let node = SVGNode(name, attributes)
    guard node.tag == "svg" || !open.isEmpty else { throw ImageFile.unsupported }
    guard open.count < SVGGraph.deepest else { throw SVGGraph.tooDeep }
    try session.spend(attributes.reduce(5000) { $0 + 200 + $1.value.utf8.count })
    endText()
    if open.isEmpty { root = node }
    node.parent = open.last
    open.last?.children.append(node)
    open.append(node)
    if let id = node[attribute: "id"], elementsByID[id] == nil { elementsByID[id] = node }
  }

  func add(text piece: UnsafeRawBufferPointer) throws(RenderError) {
    try session.spend(10 * piece.count)
    text += piece
  }

  func end() {
    endText()
    open.removeLast()
  }

  private func endText() {
    defer { text = [] }
    guard let owner = open.last, !text.isEmpty else { return }
    let string = String(decoding: text, as: UTF8.self)
    if owner.tag == "style" {
      styleSheet += string + "\n"
    } else if open.contains(where: { $0.tag == "text" || $0.tag == "foreignObject" }) {
      owner.children.append(SVGNode(text: string))
    }
  }
}
