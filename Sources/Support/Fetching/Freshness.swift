import CFetch
import FileAccess
import Glibc
import ViewDiagnostics

/// What a reply's headers allow a shared cache to do, by RFC 9111. No lifetime is guessed.
struct Freshness: Sendable {
  /// Until this time the reply is used without asking.
  let end: ContinuousClock.Instant
  /// The header that asks whether it still holds, after that.
  let condition: String?
  /// The headers that count, kept for a 304 that repeats only some.
  let headers: [String: String]

  private static let names = ["cache-control", "expires", "etag", "last-modified", "vary"]

  /// Gives nil if the reply may not be kept, or could never be used again.
  init?(_ all: [String: String]) {
    var directives: [String: Int?] = [:]
    for directive in (all["cache-control"] ?? "").lowercased().split(separator: ",") {
      let words = directive.split { "= \t\"".contains($0) }
      if let name = words.first { directives[String(name)] = .some(Int(words.last ?? "")) }
    }
    guard directives["no-store"] == nil, directives["private"] == nil,
      all["vary"]?.headerList.contains("*") != true
    else { return nil }
    let sent = all["date"].map { fetch_parse_date($0) }.flatMap { $0 > 0 ? $0 : nil } ?? time(nil)
    let untilExpiry = all["expires"].map { fetch_parse_date($0) - sent }
    let stated = (directives["s-maxage"] ?? directives["max-age"] ?? untilExpiry) ?? 0
    let age = max(all["age"]?.headerList.first.flatMap { Int($0) } ?? 0, time(nil) - sent)
    let span = 0...Int(Int32.max)
    let seconds =
      directives["no-cache"] == nil ? stated.clamped(to: span) - age.clamped(to: span) : 0
    let conditions = [("etag", "If-None-Match"), ("last-modified", "If-Modified-Since")]
    condition =
      conditions.lazy.compactMap { name, question in
        all[name].map { "\(question): \($0.withoutControls)" }
      }.first
    guard seconds > 0 || condition != nil else { return nil }
    end = .now + .seconds(seconds)
    headers = all.filter { Self.names.contains($0.key) }
  }
}
