import Budgeting
import FileAccess
import Glibc
import ViewDiagnostics

/// One run of a tool, with streams to and from it. No wait lasts past a budget's deadline.
package final class ToolRun {
  private let tool: Tool
  private let process: any Launched
  /// The reading end stays open here too, so that writing to a tool that has died raises no signal.
  private var input: Descriptor.Ends?
  private let output: Descriptor
  private let messages: Descriptor
  /// How much of `messages` has been handed out.
  private var logOffset = 0
  /// `status` is set once it has ended.
  private var status: String??

  /// `files` are all that the tool is to open, by the names that `name(ofFile:)` gives. With
  /// `logsNotes`, it logs more than its errors.
  package init(
    _ tool: Tool, arguments: [String], files: [Descriptor], launcher: any Launcher,
    logsNotes: Bool = false
  ) throws(RenderError) {
    let log = logsNotes ? ["repeat+level+info", "-hide_banner", "-nostats"] : ["level+error"]
    let input = try Descriptor.stream()
    let output = try Descriptor.stream()
    _ = fcntl(input.writing.number, F_SETFL, O_NONBLOCK)
    messages = try Descriptor.memoryFile()
    process = try launcher.launch(
      tool, arguments: ["-v"] + log + arguments,
      descriptors: [input.reading, output.writing, messages] + files)
    self.tool = tool
    self.input = input
    self.output = output.reading
  }

  /// What the tool's arguments call one of its files.
  package static func name(ofFile index: Int) -> String { "file:/proc/self/fd/\(3 + index)" }

  /// Fills an array from the tool's output, and gives the bytes read. They are fewer only at the end.
  package func read<Value: BitwiseCopyable>(into values: inout [Value], budget: Budget)
    throws(RenderError) -> Int
  {
    let wanted = values.count * MemoryLayout<Value>.stride
    var count = 0
    while count < wanted {
      guard try wait(for: [(output, POLLIN)], budget: budget)[0] else { continue }
      let added = values.withUnsafeMutableBytes {
        Glibc.read(output.number, $0.baseAddress?.advanced(by: count), wanted - count)
      }
      if added == 0 { break }
      count += max(0, added)
    }
    return count
  }

  /// All of its output. Nil if there is more than `limit` bytes of it.
  package func readAll(limit: Int, budget: Budget) throws(RenderError) -> [UInt8]? {
    var all: [UInt8] = []
    var piece = [UInt8](repeating: 0, count: 1 << 16)
    while all.count <= limit {
      let count = try read(into: &piece, budget: budget)
      all += piece[..<count]
      if count < piece.count { return all }
    }
    return nil
  }

  /// Feeds a tool that writes nothing to its output. False if it has ended.
  package func write(_ bytes: UnsafeRawBufferPointer, budget: Budget) throws(RenderError) -> Bool {
    var count = 0
    while count < bytes.count, let end = input?.writing {
      if try wait(for: [(end, POLLOUT), (output, POLLIN)], budget: budget)[1] { return false }
      count += max(
        0, Glibc.write(end.number, bytes.baseAddress?.advanced(by: count), bytes.count - count))
    }
    return true
  }

  /// Ends its input, and waits for its end. Gives what went wrong, if it failed. It throws if
  /// the tool was killed, which says nothing about its files.
  package func finish(budget: Budget) throws(RenderError) -> String? {
    input = nil
    while try readAll(limit: 0, budget: budget) == nil {}
    status = status ?? process.wait()
    guard let end = status ?? nil else { return nil }
    // ffmpeg catches the signals that ask it to stop, and then exits with 255.
    if end.contains("signal") || end.hasSuffix(" 255") {
      throw .machine(
        "\(tool.rawValue) was killed while it ran, perhaps for lack of memory: it \(end)")
    }
    // The loader's or a wrapper's last words have no level.
    let last = newLines().last.map { ", after saying \(String($0).quoted)" }
    return complaint ?? "\(tool.rawValue) \(end)" + (last ?? "")
  }

  /// The whole lines that it has logged since the last call.
  package func newLines() -> [Substring] {
    let bytes = messages.bytes(from: logOffset)
    let whole = bytes[..<(bytes.lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? 0)]
    logOffset += whole.count
    return String(decoding: whole, as: UTF8.self).split(whereSeparator: \.isNewline)
  }

  /// Its last errors. What the libraries under it print by themselves has no level, and is left out.
  package var complaint: String? {
    let text = String(decoding: messages.bytes(from: max(0, messages.size - 20_000)), as: UTF8.self)
    let errors = text.split(whereSeparator: \.isNewline).compactMap { line -> String? in
      guard let level = line.firstRange(of: "[error] ") ?? line.firstRange(of: "[fatal] ")
      else { return nil }
      let words = line[level.upperBound...].split(separator: " ")
      return String(
        words.filter { $0.firstRange(of: "file:/proc") == nil }.joined(separator: " ").prefix(200))
    }
    guard !errors.isEmpty else { return nil }
    return "\(tool.rawValue) says "
      + errors.distinct.suffix(3).map(\.quoted).joined(separator: ", ")
  }

  /// Tells which are ready. It may be none.
  private func wait(for events: [(Descriptor, Int32)], budget: Budget) throws(RenderError) -> [Bool]
  {
    try budget.checkDeadline()
    var polled = events.map { pollfd(fd: $0.number, events: Int16($1), revents: 0) }
    poll(&polled, nfds_t(polled.count), 50)
    return polled.map { $0.revents != 0 }
  }
}
