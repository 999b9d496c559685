import ViewTree

extension Path {
  /// The outline of a text's background: it steps in and out with the lines, and all of its corners
  /// are round. An empty line parts it.
  init(hugging lines: [Rect], style: Text.Background) {
    var groups: [[Rect]] = [[]]
    for line in lines {
      let padded = Rect(
        minX: line.minX - style.padding.x, minY: line.minY - style.padding.y,
        maxX: line.maxX + style.padding.x, maxY: line.maxY + style.padding.y)
      let touches = groups.last?.last.map { $0.minX < padded.maxX && padded.minX < $0.maxX } ?? true
      if line.width <= 0 || !touches { groups.append([]) }
      if line.width > 0, !padded.isEmpty { groups[groups.count - 1].append(padded) }
    }
    let radius = style.cornerRadius
    let outlines = groups.filter { !$0.isEmpty }.map { boxes in
      let right = Self.side(of: boxes, edges: boxes.map(\.maxX), radius: radius)
      let left = Self.side(of: boxes, edges: boxes.map { -$0.minX }, radius: radius)
      return right + left.reversed().map { Point(x: -$0.x, y: $0.y) }
    }
    self.init(segments: outlines.flatMap { Self.rounded($0, radius: radius) })
  }

  /// The corners of one side from the top down, where a larger edge is further out. Of two lines,
  /// the wider keeps all of its height.
  private static func side(of boxes: [Rect], edges exact: [Double], radius: Double) -> [Point] {
    let edges = levelled(exact, within: max(radius, 1e-6))
    var corners = [Point(x: edges[0], y: boxes[0].minY)]
    for index in boxes.indices.dropFirst() where edges[index] != edges[index - 1] {
      let step = edges[index - 1] > edges[index] ? boxes[index - 1].maxY : boxes[index].minY
      let y = max(step, corners[corners.count - 1].y)
      corners += [Point(x: edges[index - 1], y: y), Point(x: edges[index], y: y)]
    }
    let bottom = max(boxes[boxes.count - 1].maxY, corners[corners.count - 1].y)
    return corners + [Point(x: edges[edges.count - 1], y: bottom)]
  }

  /// A step that is too small for its two corners would look like a dent. So neighbours that all
  /// lie within a distance take the outermost edge among them.
  private static func levelled(_ edges: [Double], within distance: Double) -> [Double] {
    var runs: [(low: Double, high: Double, count: Int)] = []
    for edge in edges {
      if let run = runs.last, max(run.high, edge) - min(run.low, edge) < distance {
        runs[runs.count - 1] = (min(run.low, edge), max(run.high, edge), run.count + 1)
      } else {
        runs.append((edge, edge, 1))
      }
    }
    return runs.flatMap { repeatElement($0.high, count: $0.count) }
  }

  /// A closed polygon of right angles. Two corners share the side between them.
  private static func rounded(_ corners: [Point], radius: Double) -> [Segment] {
    // How far a cubic's handle stops short of the corner, for a quarter of a circle.
    let shortfall = 0.447_715_25
    var segments: [Segment] = []
    for (index, corner) in corners.enumerated() {
      let back = corners[(index + corners.count - 1) % corners.count] - corner
      let ahead = corners[(index + 1) % corners.count] - corner
      let reach = min(radius, back.length / 2, ahead.length / 2)
      let entry = reach > 0 ? back * (reach / back.length) : .zero
      let exit = reach > 0 ? ahead * (reach / ahead.length) : .zero
      segments.append(index == 0 ? .move(corner + entry) : .line(corner + entry))
      segments.append(.curve(corner + entry * shortfall, corner + exit * shortfall, corner + exit))
    }
    return segments + [.close]
  }
}
