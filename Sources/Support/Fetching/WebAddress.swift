import CFetch
import ViewDiagnostics

/// An http or https URL as libcurl reads it, so that what is checked is what is fetched.
struct WebAddress: Sendable {
  let whole: String
  let hasQuery: Bool
  private let origin: [String]
  private let segments: [Substring]

  private static let longest = 8192

  /// With a `base`, the text may be relative to it.
  init(_ text: String, base: WebAddress? = nil) throws(RenderError) {
    guard text.utf8.count <= Self.longest else {
      throw RenderError(.limit, "the URL is longer than the limit of \(Self.longest.grouped) bytes")
    }
    var parts = fetch_parse(Self.escaped(text), base?.whole)
    defer { fetch_free_url(&parts) }
    let fields = [parts.whole, parts.scheme, parts.host, parts.port, parts.path].compactMap {
      field in
      field.map { String(cString: $0) }
    }
    guard fields.count == 5, ["http", "https"].contains(fields[1]) else {
      throw RenderError(.asset, "expected an http or https URL")
    }
    guard parts.user == nil else { throw RenderError(.asset, "the URL holds a user name") }
    guard !Self.hidesDots(fields[4]) else {
      throw RenderError(.asset, "the URL's path holds \"..\" in an escaped form")
    }
    whole = fields[0]
    hasQuery = parts.query != nil
    origin = fields[1...3].map { $0.lowercased() }
    segments = fields[4].split(separator: "/")
  }

  /// The values of an option. It throws if one is no prefix, or libcurl is missing.
  static func prefixes(_ texts: [String], of option: String) throws(RenderError) -> [WebAddress] {
    guard fetch_load() else {
      throw RenderError(.system, "\(option) needs libcurl; install the package libcurl4")
    }
    return try texts.map { text throws(RenderError) in
      guard let prefix = try? WebAddress(text), !prefix.hasQuery, !text.contains("*") else {
        let form = "a prefix such as https://cdn.example.com/photos/, with no query or *"
        throw RenderError(.option, "\(option): expected \(form), not \(text.quoted)")
      }
      return prefix
    }
  }

  /// Whole segments are compared, so `/a` does not admit `/ab`.
  func lies(under prefix: WebAddress) -> Bool {
    origin == prefix.origin && segments.starts(with: prefix.segments)
  }

  /// Escapes the spaces and letters that people leave in a URL, as a browser does.
  private static func escaped(_ text: String) -> String {
    text.trimmed.utf8.map {
      (33..<127).contains($0) ? String(Unicode.Scalar($0)) : "%" + $0.hex.uppercased()
    }
    .joined()
  }

  /// libcurl resolves a plain `..`. Some servers take these for one too.
  private static func hidesDots(_ path: String) -> Bool {
    let escapes = ["%2e": ".", "%2f": "/", "%5c": "/", "\\": "/", ";": "/", "%3b": "/"]
    let unwrapped = path.lowercased().replacing("%25", with: "%")
    let plain = escapes.reduce(unwrapped) { $0.replacing($1.key, with: $1.value) }
    return plain.split(separator: "/").contains("..")
  }
}

extension String {
  /// Whether an asset of this name would have to be fetched.
  package var isWebAddress: Bool {
    let start = prefix(8).lowercased()
    return start.hasPrefix("http://") || start.hasPrefix("https://")
  }
}
