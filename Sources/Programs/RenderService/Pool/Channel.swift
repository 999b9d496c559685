import CSystem
import Codecs
import FileAccess
import FoundationEssentials
import Glibc
import ViewRaster
import WorkerThreads

/// One end of the socket between the server and a worker. A message is two lengths, a head in JSON,
/// and a body.
struct Channel {
  /// The other side has gone, or has sent what it may not.
  struct Broken: Error {}

  let descriptor: Int32
  /// Held from a question to its answer, since several threads of a worker may ask.
  let turn = Lock()

  private static let longestHead = 4 << 20

  func send(_ head: some Encodable, body: [UInt8] = []) throws {
    let json = try JSONEncoder().encode(head)
    let lengths = json.count.bigEndianBytes(4) + body.count.bigEndianBytes(6)
    try Output.write(lengths + json, toDescriptor: descriptor)
    try Output.write(body, toDescriptor: descriptor)
  }

  /// A file is handed over, and not copied.
  func send(_ head: some Encodable, carrying body: Encoded) throws {
    guard case .file(let file) = body else { return try send(head, body: body.bytes) }
    try send(head)
    try send([file])
  }

  func receive<Head: Decodable>(_: Head.Type, atMost limit: Int) throws -> (Head, [UInt8]) {
    var lengths = ByteReader(FileBytes(try read(10)))
    let headCount = try lengths.unsigned(4)
    let bodyCount = try lengths.unsigned(6)
    guard headCount <= Self.longestHead, bodyCount <= limit else { throw Broken() }
    return (try JSONDecoder().decode(Head.self, from: Data(read(headCount))), try read(bodyCount))
  }

  /// Hands open files over, after a message that announces them.
  func send(_ files: [Descriptor]) throws {
    defer { withExtendedLifetime(files) {} }
    guard system_send_descriptors(descriptor, files.map(\.number), files.count) else {
      throw Broken()
    }
  }

  func receiveDescriptors() throws -> [Descriptor] {
    var numbers = [Int32](repeating: -1, count: Int(SYSTEM_MOST_DESCRIPTORS))
    let count = system_receive_descriptors(descriptor, &numbers)
    guard count > 0 else { throw Broken() }
    return try numbers.prefix(count).map { try Descriptor($0) }
  }

  /// Whether there is something to read, or the other side has gone.
  func becomesReadable(withinMilliseconds patience: Int32) -> Bool {
    var event = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&event, 1, patience) > 0
  }

  private func read(_ wanted: Int) throws -> [UInt8] {
    try Array(unsafeUninitializedCapacity: wanted) { buffer, count in
      while count < wanted {
        let added = Glibc.read(descriptor, buffer.baseAddress?.advanced(by: count), wanted - count)
        guard added > 0 || (added < 0 && errno == EINTR) else { throw Broken() }
        count += max(0, added)
      }
    }
  }
}
