import ViewRaster

/// Who may use `/v1`: whoever has the token, or a link that was signed with the key.
struct Gate: Sendable {
  private let token, signingKey: [UInt8]?

  init(_ settings: Settings) {
    token = settings.token.map { Array($0.utf8) }
    signingKey = settings.signingKey.map { Array($0.utf8) }
  }

  /// Nil for a request that may pass.
  func refusal(of head: RequestHead) -> Reply? {
    if let signingKey, head.isTemplateLink {
      if head.hasSignature {
        return isSigned(head.target, key: signingKey) ? nil : Self.badSignature
      }
      if token == nil { return Self.badSignature }
    }
    guard let token, !hasToken(head, token) else { return nil }
    return Reply(
      status: 401, detail: "expected the header \"Authorization: Bearer TOKEN\"",
      headers: ["WWW-Authenticate": "Bearer"])
  }

  /// Whether a shared cache may hand the reply to anyone who has the link.
  func isPublic(_ head: RequestHead) -> Bool {
    token == nil || (signingKey != nil && head.hasSignature)
  }

  private static var badSignature: Reply {
    let form = "the hex HMAC-SHA256 of the path and query before \"&sig=\""
    return Reply(status: 403, detail: "expected a last parameter sig, with \(form)")
  }

  private func hasToken(_ head: RequestHead, _ token: [UInt8]) -> Bool {
    let fields = (head.headers["authorization"] ?? "").split(separator: " ", maxSplits: 1)
    guard fields.count == 2, fields[0].lowercased() == "bearer" else { return false }
    return Self.matches(fields[1].trimmed, secret: token)
  }

  private func isSigned(_ target: [UInt8], key: [UInt8]) -> Bool {
    let cut = target.lastIndex(of: UInt8(ascii: "&")) ?? target.firstIndex(of: UInt8(ascii: "?"))
    guard let cut, target[(cut + 1)...].starts(with: "sig=".utf8) else { return false }
    let given = String(decoding: target[(cut + 5)...], as: UTF8.self).lowercased()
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
}
