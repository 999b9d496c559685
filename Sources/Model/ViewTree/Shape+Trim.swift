extension Shape {
  /// A part of a path, as After Effects' Trim Paths takes it. It cuts the fill as well as the line.
  public struct Trim: Equatable, Sendable {
    /// The two ends, in either order, as fractions of the length.
    public var start, end: Double
    /// How far both are moved on, in whole lengths. What passes the end comes in at the start.
    public var offset: Double
    /// Whether each subpath is trimmed by itself. If not, they count as one line.
    public var isPerSubpath: Bool
    /// Where this path starts and ends on the line that is trimmed, if other shapes share that line.
    public var shareStart: Double = 0, shareEnd: Double = 1

    /// Makes a trim.
    public init(start: Double = 0, end: Double = 1, offset: Double = 0, isPerSubpath: Bool = false)
    {
      (self.start, self.end, self.offset, self.isPerSubpath) = (start, end, offset, isPerSubpath)
    }

    func apply(to path: Path) -> Path {
      guard abs(end - start) < 1 else { return path }
      guard isPerSubpath else { return cut(path) }
      return Path(
        segments: path.runs.flatMap {
          cut(Path(segments: [.move($0.start)] + $0.segments)).segments
        })
    }

    private func cut(_ path: Path) -> Path {
      func part(_ from: Double, _ to: Double) -> [Path.Segment] {
        let share = shareEnd - shareStart
        guard share > 0, to > shareStart, from < shareEnd else { return [] }
        return path.trimmed(from: (from - shareStart) / share, to: (to - shareStart) / share)
          .segments
      }
      let moved = min(start, end) + offset
      let from = moved - moved.rounded(.down)
      let to = from + abs(end - start)
      let (tail, head) = (part(from, min(to, 1)), part(0, to - 1))
      // A closed path goes on through its start without lifting the pen.
      let isJoined = !tail.isEmpty && head.first?.points.first == tail.last?.points.last
      return Path(segments: tail + head.dropFirst(isJoined ? 1 : 0))
    }
  }

  /// The properties that few shapes have, behind one pointer.
  struct Extras: Equatable, Sendable {
    var fillGradient, strokeGradient: Gradient?
    var trims: [Trim] = []
  }
}
