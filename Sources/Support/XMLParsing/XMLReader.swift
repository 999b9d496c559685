import CXML
import FileAccess
import ViewDiagnostics

/// What is told of an XML document, in order. An error ends the reading.
package protocol XMLVisitor: AnyObject {
  func start(_ name: String, attributes: [(name: String, value: String)], line: Int)
    throws(RenderError)
  func add(text: UnsafeRawBufferPointer) throws(RenderError)
  func end() throws(RenderError)
}

/// Reads XML with Expat. It expands a file's own entities, and opens no other file or address.
package final class XMLReader {
  private let expat: ExpatLibrary
  private let parser: XML_Parser?
  private let visitor: any XMLVisitor
  private var failure: RenderError?
  /// The encoding that the file states, if Expat lacks it.
  private var otherEncoding: String?

  /// Broken XML is an error of the kind `syntax`, whose message never quotes the file.
  package static func read(
    _ bytes: UnsafeBufferPointer<UInt8>, as encoding: String? = nil, into visitor: any XMLVisitor
  ) throws(RenderError) {
    guard let expat = expat_library_load()?.pointee, let parser = expat.ParserCreate(encoding)
    else {
      throw RenderError(.system, "reading XML needs Expat; install the package libexpat1")
    }
    guard let count = Int32(exactly: bytes.count) else {
      throw RenderError(.limit, "an XML file cannot be larger than 2 GB")
    }
    let reader = XMLReader(expat, parser, visitor: visitor)
    try reader.read(bytes.baseAddress, count: count)
    guard let other = reader.otherEncoding else { return }
    let text = try FileBytes(decoding: bytes, from: other)
    defer { withExtendedLifetime(text) {} }
    try read(text.buffer, as: "UTF-8", into: visitor)
  }

  private init(_ expat: ExpatLibrary, _ parser: XML_Parser, visitor: any XMLVisitor) {
    (self.expat, self.parser, self.visitor) = (expat, parser, visitor)
  }

  deinit { expat.ParserFree(parser) }

  private var line: Int { Int(expat.GetCurrentLineNumber(parser)) }

  private func read(_ bytes: UnsafeRawPointer?, count: Int32) throws(RenderError) {
    let context = Unmanaged.passUnretained(self).toOpaque()
    expat.SetUserData(parser, context)
    let noteEncoding: XML_UnknownEncodingHandler = { context, name, _ in
      reader(at: context).otherEncoding = name.map(String.init(cString:))
      return Int32(XML_STATUS_ERROR.rawValue)
    }
    expat.SetUnknownEncodingHandler(parser, noteEncoding, context)
    expat.SetElementHandler(
      parser, { reader(at: $0).start($1, attributes: $2) },
      { context, _ in reader(at: context).tell { visitor throws(RenderError) in try visitor.end() }
      })
    expat.SetCharacterDataHandler(parser) { context, text, count in
      let bytes = UnsafeRawBufferPointer(start: text, count: Int(count))
      reader(at: context).tell { visitor throws(RenderError) in try visitor.add(text: bytes) }
    }
    let status = expat.Parse(parser, bytes?.assumingMemoryBound(to: CChar.self), count, 1)
    if let failure { throw failure }
    guard status != XML_STATUS_OK, otherEncoding == nil else { return }
    let code = expat.GetErrorCode(parser)
    guard code != XML_ERROR_AMPLIFICATION_LIMIT_BREACH else {
      throw RenderError(.limit, "its entities expand past the limit of 100 times its size")
    }
    let cause = expat.ErrorString(code).map(String.init(cString:)) ?? ""
    throw RenderError(.syntax, "the XML is broken: " + cause, at: "line \(line)")
  }

  /// Expat lists names and values in turn, and then null.
  private func start(
    _ name: UnsafePointer<CChar>?, attributes list: UnsafeMutablePointer<UnsafePointer<CChar>?>?
  ) {
    var attributes: [(name: String, value: String)] = []
    while let key = list?[2 * attributes.count], let value = list?[2 * attributes.count + 1] {
      attributes.append((String(cString: key), String(cString: value)))
    }
    tell { visitor throws(RenderError) in
      try visitor.start(name.map(String.init(cString:)) ?? "", attributes: attributes, line: line)
    }
  }

  /// Expat may call back once more after it has been stopped.
  private func tell(_ step: (any XMLVisitor) throws(RenderError) -> Void) {
    guard failure == nil else { return }
    do {
      try step(visitor)
    } catch {
      failure = error
      _ = expat.StopParser(parser, 0)
    }
  }
}

private func reader(at context: UnsafeMutableRawPointer?) -> XMLReader {
  unsafeBitCast(context, to: XMLReader.self)
}
