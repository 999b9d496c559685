import Glibc
import ViewRaster

/// Who may use the service. `/v1` is for whoever has the token, or a link that was signed with the
/// key. A server with neither serves this machine's programs alone.
struct Gate: Sendable {
  private let token, signingKey: [UInt8]?
  /// Whether nothing but loopback keeps strangers out, which a web page in a local browser passes.
  private let refusesWebPages: Bool
  private let ownHost: String

  /// Throws if anyone could use the server, and the operator has not said that they may.
  init(_ settings: Settings, isLoopback: Bool) throws(RenderError) {
    let secrets = [settings.token, settings.signingKey].map { $0.map { Array($0.utf8) } }
    token = secrets[0]?.isEmpty == false ? secrets[0] : nil
    signingKey = secrets[1]?.isEmpty == false ? secrets[1] : nil
    refusesWebPages = isLoopback && token == nil && !settings.allowsAnyone
    ownHost = settings.host.lowercased()
    guard token == nil, signingKey == nil, !settings.allowsAnyone else { return }
    let remedy = "set RENDER_TOKEN or RENDER_SIGNING_KEY, or give --no-auth to let anyone render"
    guard isLoopback else {
      throw RenderError(.option, "\(settings.host) can be reached beyond loopback; \(remedy)")
    }
    // An empty secret is one that was meant to be there.
    guard secrets == [nil, nil] else {
      let name = secrets[0] == nil ? "RENDER_SIGNING_KEY" : "RENDER_TOKEN"
      throw RenderError(.option, "\(name) is empty; \(remedy)")
    }
  }

  /// Gives nil for a request that may pass.
  func refusal(of head: RequestHead) -> Reply? {
    if let signingKey, head.isTemplateLink, head.hasSignature {
      return isSigned(head.target, key: signingKey) ? nil : Self.badSignature
    }
    if refusesWebPages, let refusal = refusal(ofWebPage: head) { return refusal }
    guard head.path.hasPrefix("/v1/") else { return nil }
    guard let token else { return signingKey == nil ? nil : Self.badSignature }
    guard !hasToken(head, token) else { return nil }
    return Reply(
      .badToken, "expected the header \"Authorization: Bearer TOKEN\"",
      headers: ["WWW-Authenticate": "Bearer"])
  }

  /// Whether a shared cache may hand the reply to anyone who has the link.
  func isPublic(_ head: RequestHead) -> Bool {
    token == nil || (signingKey != nil && head.hasSignature)
  }

  private static var badSignature: Reply {
    let form = "the hex HMAC-SHA256 of the path and query before \"&sig=\""
    return Reply(.badSignature, "expected a link to a template, with a parameter sig: \(form)")
  }

  /// A page can call loopback from its own origin, or make its own host name lead there.
  private func refusal(ofWebPage head: RequestHead) -> Reply? {
    let remedy = "; to serve others, set RENDER_TOKEN or give --no-auth"
    let host = head.headers["host"]?.lowercased()
    if let host, !isLocal(host) {
      return Reply(.foreignHost, "expected a Host on loopback, such as localhost" + remedy)
    }
    let origin = head.headers["origin"]?.lowercased()
    // An image on a page sends no Origin.
    let isEmbedded =
      head.headers["sec-fetch-site"] == "cross-site" && head.headers["sec-fetch-dest"] != "document"
    guard isEmbedded || (origin != nil && origin != host.map { "http://" + $0 }) else { return nil }
    return Reply(.foreignOrigin, "a web page of another origin sent this request" + remedy)
  }

  private func isLocal(_ host: String) -> Bool {
    let name = String(
      host.hasPrefix("[") ? host.prefix { $0 != "]" } + "]" : host.prefix { $0 != ":" })
    let numbers = name.split(separator: ".").map { UInt8($0) }
    return ["localhost", "[::1]", ownHost].contains(name) || name.hasSuffix(".localhost")
      || (numbers.count == 4 && numbers[0] == 127 && !numbers.contains(nil))
  }

  private func hasToken(_ head: RequestHead, _ token: [UInt8]) -> Bool {
    let fields = (head.headers["authorization"] ?? "").split(separator: " ", maxSplits: 1)
    guard fields.count == 2, fields[0].lowercased() == "bearer" else { return false }
    return Self.matches(fields[1].trimmed, secret: token)
  }

  private func isSigned(_ target: [UInt8], key: [UInt8]) -> Bool {
    let fields = target.drop { $0 != UInt8(ascii: "?") }.dropFirst().split(
      separator: UInt8(ascii: "&"))
    guard let field = fields.first(where: { $0.starts(with: "sig=".utf8) }) else { return false }
    let (cut, given) = (
      field.startIndex - 1, String(decoding: field.dropFirst(4), as: UTF8.self).lowercased()
    )
    return Self.matches(given, secret: Array(Array(target[..<cut]).signature(key: key).utf8))
  }

  /// Takes the same time wherever the first wrong byte is.
  private static func matches(_ text: String, secret: [UInt8]) -> Bool {
    let given = Array(text.utf8)
    return given.indices.reduce(given.count ^ secret.count) {
      $0 | Int(given[$1] ^ secret[$1 % secret.count])
    } == 0
  }
}

extension RequestHead {
  /// A signature covers no body, so only these can be signed.
  fileprivate var isTemplateLink: Bool { path.templateName != nil && isReading }

  fileprivate var hasSignature: Bool { query.contains { $0.name == "sig" } }

  /// Sites add parameters of their own to a link, after its signature.
  var heededQuery: [Field] { isTemplateLink ? Array(query.prefix { $0.name != "sig" }) : query }

  /// When a link ends, in seconds since 1970.
  var expiry: Int? { expiries.compactMap { $0 }.min() }

  var refusalOfOldLink: Reply? {
    guard !expiries.contains(nil) else {
      return Reply(.badOption, "expires: expected whole seconds since 1970")
    }
    return expiry ?? .max <= time(nil) ? Reply(.linkExpired, "the link has expired") : nil
  }

  private var expiries: [Int?] {
    isTemplateLink ? heededQuery.filter { $0.name == "expires" }.map { Int($0.value) } : []
  }
}
