import ViewRaster

/// A header's value with its parameters, as in `form-data; name="scene"`.
struct HeaderValue {
  /// The value before its parameters, in lowercase.
  let main: String
  /// The parameters by their lowercase names, without their quotes.
  private(set) var parameters: [String: String] = [:]

  init(_ text: String) {
    var rest = text.unicodeScalars[...]
    func take(before stops: String) -> String {
      let taken = rest.prefix { !stops.unicodeScalars.contains($0) }
      rest = rest[taken.endIndex...]
      return String(taken).trimmed
    }
    func takeQuoted() -> String {
      var value = String.UnicodeScalarView()
      while let next = rest.popFirst(), next != "\"" {
        // Browsers leave a backslash as it is, so it escapes only what some client escapes. aiohttp
        // does that to spaces.
        let isEscape = next == "\\" && rest.first.map("\"\\ \t".unicodeScalars.contains) == true
        value.append(isEscape ? rest.removeFirst() : next)
      }
      return String(value)
    }

    main = take(before: ";").lowercased()
    while rest.popFirst() != nil {
      let name = take(before: "=;").lowercased()
      guard rest.first == "=" else { continue }
      rest = rest.dropFirst().drop { $0 == " " }
      let isQuoted = rest.first == "\""
      if isQuoted { rest.removeFirst() }
      parameters[name] = isQuoted ? takeQuoted() : take(before: ";")
      _ = take(before: ";")
    }
  }
}
