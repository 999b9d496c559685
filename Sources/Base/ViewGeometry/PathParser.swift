/// What is wrong with some SVG path data, and where.
public struct PathSyntaxError: Error, Hashable, CustomStringConvertible {
  /// The character at which reading stopped, counted from 1.
  public let position: Int
  /// What should stand there.
  public let expected: String

  /// A sentence with both.
  public var description: String {
    "expected \(expected) at character \(position) of the path data"
  }
}

/// Reads the grammar of SVG 1.1, section 8.3, into absolute lines and cubics.
struct PathParser {
  private let bytes: [UInt8]
  private var index = 0
  private var segments: [Path.Segment] = []
  private var current = Point.zero
  private var subpathStart = Point.zero
  /// The last control point, which S mirrors after a cubic and T after a quadratic.
  private var cubicControl: Point?
  private var quadraticControl: Point?

  init(_ data: String) { bytes = Array(data.utf8) }

  mutating func parse(atMost limit: Int) throws(PathSyntaxError) -> [Path.Segment] {
    var repeated: Unicode.Scalar?
    while segments.count <= limit, let next = peekPastSeparators() {
      var command = next
      if "MmLlHhVvCcSsQqTtAaZz".unicodeScalars.contains(next) {
        guard !segments.isEmpty || next == "M" || next == "m" else { throw failure("M or m") }
        index += 1
      } else if let repeated, "0123456789+-.".unicodeScalars.contains(next) {
        command = repeated
      } else {
        throw failure(segments.isEmpty ? "M or m" : "a command letter")
      }
      let known = segments.count
      try run(command)
      guard segments[known...].allSatisfy(\.isFinite) else { throw failure("a smaller number") }
      switch command {
      case "M": repeated = "L"
      case "m": repeated = "l"
      case "Z", "z": repeated = nil
      default: repeated = command
      }
    }
    return segments
  }

  private mutating func run(_ command: Unicode.Scalar) throws(PathSyntaxError) {
    let base = command >= "a" ? current : .zero
    let mirroredCubic = current * 2 - (cubicControl ?? current)
    let mirroredQuadratic = current * 2 - (quadraticControl ?? current)
    cubicControl = nil
    quadraticControl = nil
    switch command {
    case "M", "m":
      current = try base + point()
      subpathStart = current
      segments.append(.move(current))
    case "L", "l": try line(to: base + point())
    case "H", "h": try line(to: Point(x: base.x + number(), y: current.y))
    case "V", "v": try line(to: Point(x: current.x, y: base.y + number()))
    case "C", "c": try cubic(base + point(), base + point(), to: base + point())
    case "S", "s": try cubic(mirroredCubic, base + point(), to: base + point())
    case "Q", "q": try quadratic(base + point(), to: base + point())
    case "T", "t": try quadratic(mirroredQuadratic, to: base + point())
    case "A", "a":
      let arc = try EllipticalArc(
        from: current, radii: point(), degrees: number(), isLarge: flag(), isClockwise: flag(),
        to: base + point())
      segments += arc.segments
      current = arc.to
    default:
      // Closing what is closed draws nothing.
      if segments.last != .close { segments.append(.close) }
      current = subpathStart
    }
  }

  private mutating func line(to end: Point) {
    segments.append(.line(end))
    current = end
  }

  private mutating func cubic(_ first: Point, _ second: Point, to end: Point) {
    segments.append(.curve(first, second, end))
    cubicControl = second
    current = end
  }

  private mutating func quadratic(_ control: Point, to end: Point) {
    segments.append(
      .curve(current + (control - current) * (2 / 3), end + (control - end) * (2 / 3), end))
    quadraticControl = control
    current = end
  }

  private mutating func point() throws(PathSyntaxError) -> Point {
    try Point(x: number(), y: number())
  }

  private mutating func number() throws(PathSyntaxError) -> Double {
    _ = peekPastSeparators()
    let start = index
    skip(oneOf: "+-")
    skipDigits()
    if skip(oneOf: ".") { skipDigits() }
    if skip(oneOf: "eE") {
      skip(oneOf: "+-")
      skipDigits()
    }
    if let value = Double(String(decoding: bytes[start..<index], as: UTF8.self)), value.isFinite {
      return value
    }
    index = start
    throw failure("a number")
  }

  /// An arc's flags are single digits, and need nothing between them.
  private mutating func flag() throws(PathSyntaxError) -> Bool {
    let digit = peekPastSeparators()
    guard skip(oneOf: "01") else { throw failure("an arc flag, 0 or 1,") }
    return digit == "1"
  }

  private mutating func peekPastSeparators() -> Unicode.Scalar? {
    while skip(oneOf: " ,\t\r\n") {}
    return index < bytes.count ? Unicode.Scalar(bytes[index]) : nil
  }

  private mutating func skipDigits() {
    while index < bytes.count, (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(bytes[index]) {
      index += 1
    }
  }

  @discardableResult
  private mutating func skip(oneOf characters: StaticString) -> Bool {
    guard index < bytes.count, characters.withUTF8Buffer({ $0.contains(bytes[index]) }) else {
      return false
    }
    index += 1
    return true
  }

  private func failure(_ expected: String) -> PathSyntaxError {
    PathSyntaxError(position: index + 1, expected: expected)
  }
}

extension Path.Segment {
  package var isFinite: Bool {
    func holds(_ point: Point) -> Bool { point.x.isFinite && point.y.isFinite }
    return switch self {
    case .move(let to), .line(let to): holds(to)
    case .curve(let first, let second, let to): holds(first) && holds(second) && holds(to)
    case .close: true
    }
  }
}
