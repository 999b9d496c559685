import ViewTree

extension Path {
  /// The path at a fraction of the way to another.
  package func morphed(to other: Path, by fraction: Double) -> Path {
    combined(with: other) { $0 + ($1 - $0) * fraction }
  }

  /// Combines two paths point by point. The one with fewer segments or subpaths is padded at its
  /// last point, so that the surplus grows out of there.
  func combined(with other: Path, _ rule: (Double, Double) -> Double) -> Path {
    func combine(_ a: Point, _ b: Point) -> Point { Point(x: rule(a.x, b.x), y: rule(a.y, b.y)) }
    // Most paths that morph have the same steps, and need no padding.
    let matched = zip(self.segments, other.segments).compactMap { pair -> Segment? in
      switch pair {
      case (.move(let a), .move(let b)): .move(combine(a, b))
      case (.line(let a), .line(let b)): .line(combine(a, b))
      case (.curve(let a, let b, let c), .curve(let x, let y, let z)):
        .curve(combine(a, x), combine(b, y), combine(c, z))
      case (.close, .close): .close
      default: nil
      }
    }
    if matched.count == max(self.segments.count, other.segments.count) {
      return Path(segments: matched)
    }
    let own = subpaths
    let theirs = other.subpaths
    var segments: [Segment] = []
    for index in 0..<max(own.count, theirs.count) {
      let first = own.padded(at: index)
      let second = theirs.padded(at: index)
      segments.append(.move(combine(first.start, second.start)))
      for step in 0..<max(first.curves.count, second.curves.count) {
        let a = first.padded(at: step)
        let b = second.padded(at: step)
        let end = combine(a.end, b.end)
        segments.append(
          a.isStraight && b.isStraight
            ? .line(end) : .curve(combine(a.first, b.first), combine(a.second, b.second), end))
      }
      if first.isClosed ?? second.isClosed == true { segments.append(.close) }
    }
    return Path(segments: segments)
  }

  /// The path as runs of cubics.
  var subpaths: [Subpath] {
    runs.map { run in
      run.segments.reduce(into: Subpath(start: run.start)) { $0.add($1) }
    }
  }
}

/// What lies between two moves of the pen.
struct Subpath {
  let start: Point
  private(set) var curves: [Cubic] = []
  /// `isClosed` is nil for padding, which follows the other path.
  fileprivate(set) var isClosed: Bool? = false

  var end: Point { curves.last?.end ?? start }

  fileprivate mutating func add(_ segment: Path.Segment) {
    switch segment {
    case .curve(let first, let second, let to):
      curves.append(Cubic(start: end, first: first, second: second, end: to))
    case .line(let to), .move(let to): curves.append(Cubic(from: end, to: to))
    case .close: isClosed = true
    }
  }

  fileprivate func padded(at index: Int) -> Cubic {
    index < curves.count ? curves[index] : Cubic(from: end, to: end)
  }
}

/// One segment of a path, as a curve even if it is a line.
struct Cubic {
  let start, first, second, end: Point
  var isStraight = false

  func point(at parameter: Double) -> Point {
    Point(onCurve: start, first, second, end, at: parameter)
  }
}

extension Cubic {
  init(from start: Point, to end: Point) {
    let third = (end - start) * (1 / 3)
    self.init(start: start, first: start + third, second: end - third, end: end, isStraight: true)
  }
}

extension [Subpath] {
  fileprivate func padded(at index: Int) -> Subpath {
    index < count ? self[index] : Subpath(start: last?.end ?? .zero, isClosed: nil)
  }
}
