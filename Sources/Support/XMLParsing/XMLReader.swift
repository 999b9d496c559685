import CXML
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

  /// Broken XML is an error of the kind `syntax`, whose message never quotes the file.
  package static func read(_ bytes: UnsafeBufferPointer<UInt8>, into visitor: any XMLVisitor)
    throws(RenderError)
  {
    guard let expat = expat_library_load()?.pointee, let parser = expat.ParserCreate(nil) else {
      throw RenderError(.system, "reading XML needs Expat; install the package libexpat1")
    }
    guard let count = Int32(exactly: bytes.count) else {
      throw RenderError(.limit, "an XML file cannot be larger than 2 GB")
    }
    try XMLReader(expat, parser, visitor: visitor).read(bytes.baseAddress, count: count)
  }

  private init(_ expat: ExpatLibrary, _ parser: XML_Parser, visitor: any XMLVisitor) {
    (self.expat, self.parser, self.visitor) = (expat, parser, visitor)
  }

  deinit { expat.ParserFree(parser) }

  private var line: Int { Int(expat.GetCurrentLineNumber(parser)) }

  private func read(_ bytes: UnsafeRawPointer?, count: Int32) throws(RenderError) {
    expat.SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    expat.SetUnknownEncodingHandler(parser, expat_read_as_latin1, nil)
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
    guard status != XML_STATUS_OK else { return }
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
