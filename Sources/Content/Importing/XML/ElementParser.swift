import ViewTree
import XMLParsing

/// Builds the tree of elements, under a scene's limits.
final class ElementParser: XMLVisitor {
  private let limits: Limits
  private let faults: Element.Faults
  private var root: Element?
  private var open: [Element] = []
  private var parts = 0

  private static let deepest = 256

  static func root(of bytes: UnsafeBufferPointer<UInt8>, limits: Limits, faults: Element.Faults)
    throws(RenderError) -> Element
  {
    guard bytes.count <= limits.sceneBytes else { throw limits.sceneTooLarge }
    let parser = ElementParser(limits: limits, faults: faults)
    try XMLReader.read(bytes, into: parser)
    guard let root = parser.root else { throw RenderError(.syntax, "expected XML") }
    return root
  }

  private init(limits: Limits, faults: Element.Faults) {
    self.limits = limits
    self.faults = faults
  }

  func start(_ name: String, attributes: [(name: String, value: String)], line: Int)
    throws(RenderError)
  {
    parts += 1 + attributes.count
    guard parts <= limits.sceneParts else {
      let limit = "the limit of \(limits.sceneParts.grouped)"
      let message = "the file has more elements and attributes than \(limit)"
      throw RenderError(.limit, message, at: "line \(line)")
    }
    guard open.count < Self.deepest else {
      let message = "the XML is nested deeper than the limit of \(Self.deepest) elements"
      throw RenderError(.limit, message, at: "line \(line)")
    }
    let element = Element(name, line: line, parent: open.last, faults: faults)
    for (name, value) in attributes { element.attributes[name] = value }
    open.last?.children.append(element)
    open.append(element)
    root = root ?? element
  }

  func add(text: UnsafeRawBufferPointer) {
    guard let element = open.last, element.name == "string" || element.name == "mutableString"
    else { return }
    element.text += String(decoding: text, as: UTF8.self)
  }

  func end() { open.removeLast() }
}
