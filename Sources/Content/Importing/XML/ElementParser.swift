import CXML
import ViewTree

/// Builds the tree of elements, under a scene's limits.
final class ElementParser {
  private let limits: Limits
  private let faults: Element.Faults
  private var root: Element?
  private var open: [Element] = []
  private var parts = 0
  private var failure: RenderError?

  /// libxml2 compares each with all that came before it.
  private static let mostAttributes = 200

  static func root(of bytes: UnsafeBufferPointer<UInt8>, limits: Limits, faults: Element.Faults)
    throws(RenderError) -> Element
  {
    guard bytes.count <= min(limits.sceneBytes, Int(Int32.max)) else { throw limits.sceneTooLarge }
    try checkAttributeCounts(in: bytes)
    guard xml_load() else {
      throw RenderError(.system, "reading a xib needs libxml2; install the package libxml2")
    }
    let parser = ElementParser(limits: limits, faults: faults)
    let isWhole = xml_parse(bytes.baseAddress, Int32(bytes.count), parser.handlers)
    guard isWhole, parser.failure == nil, let root = parser.root else {
      throw parser.failure ?? RenderError(.syntax, "expected XML")
    }
    return root
  }

  private init(limits: Limits, faults: Element.Faults) {
    self.limits = limits
    self.faults = faults
  }

  private var handlers: XMLHandlers {
    XMLHandlers(
      context: Unmanaged.passUnretained(self).toOpaque(),
      onOpen: { parser(at: $0).open(text($1), line: $2) },
      onAttribute: { parser(at: $0).add(attribute: text($1), text($2)) },
      onText: { parser(at: $0).add(text: $1) },
      onClose: { _ = parser(at: $0).open.popLast() },
      onError: { parser(at: $0).take(error: text($1), line: $2) })
  }

  private func open(_ name: String, line: Int) -> Bool {
    let element = Element(name, line: line, parent: open.last, faults: faults)
    open.last?.children.append(element)
    open.append(element)
    root = root ?? element
    return countPart()
  }

  private func add(attribute name: String, _ value: String) -> Bool {
    open.last?.attributes[name] = value
    return countPart()
  }

  private func add(text bytes: UnsafePointer<CChar>?) {
    guard let element = open.last, element.name == "string" || element.name == "mutableString"
    else { return }
    element.text += text(bytes)
  }

  private func take(error message: String, line: Int) {
    guard message.hasPrefix("Excessive depth") else {
      // libxml2's messages quote the file, which may be anything.
      let isOurs = root?.name == "document"
      let cause = isOurs ? ": " + message.trimmed.withoutControls : ""
      return fail(.syntax, "the XML is broken" + cause, line: line)
    }
    fail(.limit, "the XML is nested deeper than the limit of 256 elements", line: line)
  }

  private func countPart() -> Bool {
    parts += 1
    if parts > limits.sceneParts {
      let limit = "the limit of \(limits.sceneParts.grouped)"
      fail(
        .limit, "the file has more elements and attributes than \(limit)",
        line: open.last?.line ?? 1)
    }
    return failure == nil
  }

  private func fail(_ kind: RenderError.Kind, _ message: String, line: Int) {
    failure = failure ?? RenderError(kind, message, at: "line \(line)")
  }

  /// No value may hold a `<`, so that starts a new count.
  private static func checkAttributeCounts(in bytes: UnsafeBufferPointer<UInt8>) throws(RenderError)
  {
    var count: Int?
    var quote: UInt8?
    for byte in bytes {
      switch Unicode.Scalar(byte) {
      case "<":
        count = 0
        quote = nil
      case _ where quote != nil: if byte == quote { quote = nil }
      case "\"", "'": quote = byte
      case ">": count = nil
      case "=": count = count.map { $0 + 1 }
      default: break
      }
      guard count ?? 0 <= mostAttributes else {
        throw RenderError(
          .limit, "an element has more attributes than the limit of \(mostAttributes)")
      }
    }
  }
}

private func parser(at context: UnsafeMutableRawPointer?) -> ElementParser {
  unsafeBitCast(context, to: ElementParser.self)
}

private func text(_ bytes: UnsafePointer<CChar>?) -> String {
  bytes.map(String.init(cString:)) ?? ""
}
