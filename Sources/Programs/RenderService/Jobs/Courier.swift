import Fetching
import FileAccess
import Glibc
import ViewRaster

/// Sends a job's file and its callback to the caller's servers. After a failure that may pass, it
/// tries again with pauses that double. Both calls give what went wrong in the end.
struct Courier {
  let sender: Sender
  /// Whether the sending is still wanted.
  let goesOn: () -> Bool

  func upload(_ file: Descriptor, as mediaType: String, to url: String) -> String? {
    send("PUT", file, to: url, headers: ["Content-Type: " + mediaType], tries: 7)
  }

  func callBack(about job: Job, to url: String, signingKey: String?) throws(RenderError) -> String?
  {
    let body = job.json.bytes()
    var headers = ["Content-Type: application/json"]
    if let signingKey, !signingKey.isEmpty {
      headers.append("X-Render-Signature: " + body.signature(key: Array(signingKey.utf8)))
    }
    return send(
      "POST", try .memoryFile(holding: FileBytes(body)), to: url, headers: headers, tries: 11)
  }

  private func send(
    _ method: String, _ file: Descriptor, to url: String, headers: [String], tries: Int
  ) -> String? {
    var failure = ""
    for round in 0..<tries {
      for _ in 0..<(round > 0 ? 5 << (round - 1) : 0) where goesOn() { usleep(100_000) }
      guard goesOn() else { break }
      do {
        let status = try sender.send(method, to: url, headers: headers, from: file)
        if (200..<300).contains(status) { return nil }
        failure = "its server answered with status \(status)"
        guard status >= 500 || status == 408 || status == 429 else { return failure }
      } catch {
        failure = error.description
      }
    }
    return failure
  }
}
