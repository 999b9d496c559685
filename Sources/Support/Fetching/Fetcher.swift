import FileAccess
import Glibc
import Synchronization
import ViewDiagnostics
import WorkerThreads

/// Fetches what lies under some prefixes, and nothing else. Many threads may share it.
package final class Fetcher: Sendable {
  package typealias Outcome = Result<Download, RenderError>

  private let prefixes: [WebAddress]
  private let cache: ReplyCache
  /// The URLs that are under way. Another render that wants one waits for it.
  private let flights = Locked<[Verbatim: Locked<Outcome?>]>([:])

  /// The most transfers of one render at a time.
  package static let parallelism = 16
  private static let redirectLimit = 5
  private static let versions = Atomic(0)

  /// Throws if a prefix is not a URL, or libcurl is missing.
  package init(allowing prefixes: [String], cacheBytes: Int) throws(RenderError) {
    self.prefixes = try WebAddress.prefixes(prefixes, of: "allow-url")
    cache = ReplyCache(capacity: cacheBytes)
  }

  /// Fetches URLs side by side. One that fails does not stop the others.
  package func fetch(_ urls: [String], within allowance: Allowance) -> [Outcome] {
    let outcomes = try? Workers(count: Self.parallelism).map(urls) { url in
      Outcome { () throws(RenderError) in try self.fetch(url, within: allowance) }
    }
    return outcomes ?? []
  }

  private func fetch(_ url: String, within allowance: Allowance) throws(RenderError) -> Download {
    try allowance.takeAddress()
    let own = Locked<Outcome?>(nil)
    let flight = flights.withLock { flights in
      flights[url.verbatim] = flights[url.verbatim] ?? own
      return flights[url.verbatim] ?? own
    }
    guard flight === own else {
      if let shared = try wait(for: flight, within: allowance) { return shared }
      return try follow(url, within: allowance)
    }
    let outcome = Outcome { () throws(RenderError) in try follow(url, within: allowance) }
    flights.withLock { $0[url.verbatim] = nil }
    own.withLock { $0 = outcome }
    return try outcome.get()
  }

  /// Gives nil if it failed, perhaps for the other render's limits, or may not be shared.
  private func wait(for flight: Locked<Outcome?>, within allowance: Allowance) throws(RenderError)
    -> Download?
  {
    while flight.withLock({ $0 == nil }) {
      _ = try allowance.millisecondsLeft()
      usleep(1000)
    }
    guard let download = flight.withLock({ try? $0?.get() }), download.version != nil else {
      return nil
    }
    return try allowance.charged(download)
  }

  private func follow(_ url: String, within allowance: Allowance) throws(RenderError) -> Download {
    var address = try WebAddress(url)
    for hop in 0...Self.redirectLimit {
      // Redirects are not kept, so what they lead to is asked for again each time.
      func found(_ download: Download) -> Download {
        hop == 0 ? download : Download(bytes: download.bytes, version: download.version)
      }
      guard prefixes.contains(where: address.lies) else {
        let subject = hop == 0 ? "it" : "it redirects to a URL that"
        throw RenderError(.asset, "\(subject) is not under a prefix of --allow-url")
      }
      let known = cache.entry(for: address.whole)
      if let known, known.freshness.end > .now {
        return try found(allowance.charged(known.download))
      }
      let reply = try Transfer.get(
        address, condition: known?.freshness.condition, allowance: allowance)
      guard [301, 302, 303, 307, 308].contains(reply.status), let next = reply.headers["location"]
      else { return try found(take(reply, from: address, known: known, within: allowance)) }
      address = try WebAddress(next, base: address)
    }
    throw RenderError(.asset, "it redirects more than \(Self.redirectLimit) times")
  }

  private func take(
    _ reply: Transfer, from address: WebAddress, known: ReplyCache.Entry?,
    within allowance: Allowance
  ) throws(RenderError) -> Download {
    cache.keep(nil, for: address.whole)
    let freshness: Freshness?
    var download: Download
    if reply.status == 304, let known {
      freshness = Freshness(known.freshness.headers.merging(reply.headers) { $1 })
      download = try allowance.charged(known.download)
    } else {
      try Self.check(reply)
      if let file = reply.file {
        return Download(bytes: try FileBytes(mapping: file), version: nil)
      }
      freshness = Freshness(reply.headers)
      let version = freshness.map { _ in Self.versions.add(1, ordering: .relaxed).newValue }
      download = Download(bytes: FileBytes(reply.body), version: version)
    }
    download.expiry = freshness?.end
    if let freshness {
      cache.keep(ReplyCache.Entry(download: download, freshness: freshness), for: address.whole)
    }
    return download
  }

  /// Servers often give a file a wrong type, so its bytes decide. A web page is only named as one.
  private static func check(_ reply: Transfer) throws(RenderError) {
    guard reply.status == 200 || reply.status == 203 else {
      throw RenderError(.asset, "its server answered with status \(reply.status)")
    }
    let start = String(decoding: reply.body.prefix(200), as: UTF8.self).trimmed.lowercased()
    if start.hasPrefix("<!doctype html") || start.hasPrefix("<html") {
      throw RenderError(.asset, "its server sent a web page (text/html) in place of the file")
    }
  }
}

extension Allowance {
  /// Bytes from the cache count too, so that it never decides a refusal.
  fileprivate func charged(_ download: Download) throws(RenderError) -> Download {
    guard take(bytes: download.bytes.buffer.count) else { throw excess }
    return download
  }
}
