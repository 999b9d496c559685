import Fetching
import FileAccess
import Glibc
import ViewRaster

/// The files of jobs in a bucket. The keys, the region and the endpoint are in AWS's own variables.
struct S3Files: JobFiles {
  private let base: String
  private let sender: Sender
  private let signing: Sender.Signing
  private let headers: [String]
  /// Where what is read lies while it is used.
  private let scratch: ScratchFolder

  /// Takes `s3://BUCKET/PREFIX`.
  init(url: String, scratch: ScratchFolder) throws(RenderError) {
    func variable(_ names: String...) -> String? {
      names.compactMap { environment($0)?.trimmed }.first { !$0.isEmpty }
    }
    let steps = String(url.dropFirst("s3://".count)).pathSteps
    guard let bucket = steps.first, let key = variable("AWS_ACCESS_KEY_ID"),
      let secret = variable("AWS_SECRET_ACCESS_KEY")
    else {
      throw RenderError(
        .option,
        "job-files: expected s3://BUCKET/PREFIX, with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY set"
      )
    }
    let region = variable("AWS_REGION", "AWS_DEFAULT_REGION") ?? "us-east-1"
    let endpoint = variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL").map {
      ($0.hasSuffix("/") ? $0 : $0 + "/") + bucket
    }
    base =
      ([endpoint ?? "https://\(bucket).s3.\(region).amazonaws.com"] + steps.dropFirst()).joined(
        separator: "/") + "/"
    sender = try Sender(allowing: [base], by: "job-files")
    signing = Sender.Signing(region: region, key: key, secret: secret)
    // Hashing a body first would read it twice.
    headers =
      ["x-amz-content-sha256: UNSIGNED-PAYLOAD"]
      + [variable("AWS_SESSION_TOKEN")].compactMap { $0 }.map { "x-amz-security-token: " + $0 }
    self.scratch = scratch
  }

  func keep(_ file: Descriptor, at path: String, as name: String) throws(RenderError) {
    try send("PUT", name, from: file)
  }

  func open(_ name: String, range: Range<Int>?) throws(RenderError) -> Descriptor? {
    let copy = try scratch.newFile()
    let part = range.map { ["Range: bytes=\($0.lowerBound)-\($0.upperBound - 1)"] } ?? []
    // The file stays open after its name has gone.
    return try send("GET", name, adding: part, into: copy.descriptor) == 404 ? nil : copy.readOnly()
  }

  func remove(_ name: String) throws(RenderError) { try send("DELETE", name) }

  @discardableResult
  private func send(
    _ method: String, _ name: String, adding more: [String] = [], from source: Descriptor? = nil,
    into target: Descriptor? = nil
  ) throws(RenderError) -> Int {
    let status: Int
    do {
      status = try sender.send(
        method, to: base + name, headers: headers + more, from: source, into: target,
        signing: signing)
    } catch {
      throw RenderError(.system, "the S3 store cannot be reached: \(error)")
    }
    guard (200..<300).contains(status) || (status == 404 && source == nil) else {
      throw RenderError(.system, "the S3 store answered a \(method) with status \(status)")
    }
    return status
  }
}
