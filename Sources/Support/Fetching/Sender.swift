import CFetch
import FileAccess
import Glibc
import ViewDiagnostics

/// Sends requests to what lies under some prefixes, and to nothing else. It follows no redirect.
package struct Sender: Sendable {
  /// What signs a request as AWS has it.
  package struct Signing: Sendable {
    let scope, key, secret: String

    package init(region: String, key: String, secret: String) {
      (scope, self.key, self.secret) = ("aws:amz:\(region):s3", key, secret)
    }
  }

  private let prefixes: [WebAddress]
  private let option: String

  /// `option` is where the prefixes come from, for messages.
  package init(allowing prefixes: [String], by option: String) throws(RenderError) {
    self.prefixes = prefixes.isEmpty ? [] : try WebAddress.prefixes(prefixes, of: option)
    self.option = option
  }

  /// The URL as it will be sent. It throws unless that lies under a prefix.
  package func checked(_ url: String) throws(RenderError) -> String {
    let address = prefixes.isEmpty ? nil : try WebAddress(url)
    guard let address, prefixes.contains(where: address.lies) else {
      throw RenderError(.option, "it is not under a prefix of --\(option)")
    }
    return address.whole
  }

  /// Gives the reply's status. It throws if there is no reply.
  package func send(
    _ method: String, to url: String, headers: [String] = [], from source: Descriptor? = nil,
    into target: Descriptor? = nil, signing: Signing? = nil
  ) throws(RenderError) -> Int {
    let texts = [method, try checked(url), signing?.scope, signing?.key, signing?.secret] + headers
    let copies = texts.map { $0.flatMap { UnsafePointer(strdup($0)) } }
    defer {
      withExtendedLifetime((source, target)) { for copy in copies { free(.init(mutating: copy)) } }
    }
    let result = (Array(copies[5...]) + [nil]).withUnsafeBufferPointer { lines in
      var request = SendRequest(
        method: copies[0], url: copies[1], headers: lines.baseAddress, source: source?.number ?? -1,
        target: target?.number ?? -1, signing: copies[2], user: copies[3], password: copies[4])
      return fetch_send(&request)
    }
    guard result.status > 0 else { throw RenderError(.system, String(cString: result.failure)) }
    return result.status
  }
}
