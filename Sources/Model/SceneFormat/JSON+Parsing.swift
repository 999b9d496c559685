import CJSON
import ViewTree
import WorkerThreads

extension JSON {
  /// Parses UTF-8 text and lends its top value to `read`. Meanwhile, `ahead` is shown the items of
  /// long lists.
  static func parse<Result>(
    _ file: UnsafeRawBufferPointer, limits: Limits, ahead: ReadAhead? = nil,
    read: (JSON) throws(RenderError) -> Result
  ) throws(RenderError) -> Result {
    let text = file.withoutByteOrderMark
    guard text.count < UInt32.max else {
      throw RenderError(.limit, "a scene file cannot be larger than 4 GB")
    }
    guard (try? UTF8Span(validating: text.assumingMemoryBound(to: UInt8.self).span).count) != nil
    else {
      throw RenderError(.syntax, "expected UTF-8 text; save the file in that encoding")
    }
    // A level of views is an object in a list. A few more levels hold the values of the deepest
    // view.
    let nesting = 2 * limits.depth.clamped(to: 0...100_000) + 8
    let tape: UnsafePointer<JSONTape> = json_tape_new(
      text.baseAddress, text.count, nesting, limits.sceneValues)
    defer { json_tape_free(tape) }
    let isParsed = ahead.map { ahead in
      ThreadPool.run({ json_tape_parse(tape) }, meanwhile: { ahead.listen(to: tape) })
    }
    if isParsed != true { json_tape_parse(tape) }
    guard let expected = tape.pointee.expected else { return try read(JSON(tape: tape, index: 0)) }

    let place = text.place(at: tape.pointee.errorOffset)
    if tape.pointee.hasTooManyValues {
      let limit = "the limit of \(limits.sceneValues.grouped)"
      throw RenderError(.limit, "the scene file has more values than \(limit)", at: place)
    }
    if tape.pointee.isTooDeep { throw limits.tooDeep.located(at: place) }
    throw RenderError(.syntax, "expected \(String(cString: expected))", at: place)
  }

  static func parse<Result>(
    _ bytes: [UInt8], limits: Limits, read: (JSON) throws(RenderError) -> Result
  ) throws(RenderError) -> Result {
    try bytes.span.withUnsafeBytes { file throws(RenderError) in
      try parse(file, limits: limits, read: read)
    }
  }
}

extension UnsafeRawBufferPointer {
  /// Editors and spreadsheets put one before UTF-8 text.
  package var withoutByteOrderMark: Self {
    starts(with: [0xEF, 0xBB, 0xBF]) ? Self(rebasing: dropFirst(3)) : self
  }

  fileprivate func place(at offset: Int) -> String {
    let before = prefix(offset)
    let line = before.count { $0 == UInt8(ascii: "\n") } + 1
    let start = before.lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? 0
    return "line \(line), column \(String(decoding: before[start...], as: UTF8.self).count + 1)"
  }
}
