import ViewRaster

extension RequestHead {
  /// The bytes that `Range` asks for of a file. Nil stands for all of it, and an empty range for none.
  func byteRange(ofFileSized size: Int, tagged tag: String?) -> Range<Int>? {
    guard let text = headers["range"]?.lowercased(), text.hasPrefix("bytes="),
      headers["if-range"].map({ $0 == tag }) ?? true
    else { return nil }
    // A server may answer several ranges with the whole.
    let ends = text.dropFirst(6).split(separator: "-", omittingEmptySubsequences: false).map(
      \.trimmed)
    guard ends.count == 2, ends.allSatisfy({ $0.allSatisfy { $0.isASCII && $0.isNumber } }) else {
      return nil
    }
    let (first, last) = (Int(ends[0]) ?? .max, Int(ends[1]) ?? .max)
    if ends[0].isEmpty { return ends[1].isEmpty ? nil : max(0, size - last)..<size }
    return first > last ? nil : min(first, size)..<min(last, size - 1) + 1
  }
}

extension Reply {
  /// Says that the reply is a range of a file. The caller sees to the body.
  mutating func mark(_ range: Range<Int>?, ofFileSized size: Int) {
    headers["Accept-Ranges"] = "bytes"
    guard let range else { return }
    guard !range.isEmpty else {
      self = Reply(
        .badRange, "the file has \(size.grouped) bytes",
        headers: ["Content-Range": "bytes */\(size)"])
      return
    }
    status = 206
    headers["Content-Range"] = "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(size)"
  }

  /// What a link's request has asked for of its picture or video.
  func cut(for head: RequestHead) -> Reply {
    guard head.isReading, status == 200 else { return self }
    let range = head.byteRange(ofFileSized: body.count, tagged: headers["ETag"])
    var part = self
    if let range { part.body = Array(body[range]) }
    part.mark(range, ofFileSized: body.count)
    return part
  }
}
