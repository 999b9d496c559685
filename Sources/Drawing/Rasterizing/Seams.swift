import RenderTree
import ViewTree

/// The lines of the scene's pixel grid on which two views meet, where the output has another grid.
///
/// Two antialiased edges that each cover half of a pixel leave a quarter of the background showing.
/// So every edge on such a line moves to the nearest line of the output's grid. Other edges stay
/// exact.
struct Seams: Sendable {
  private struct Lines: Sendable {
    var starts: Set<Int> = []
    var ends: Set<Int> = []

    var hasMeeting: Bool { !starts.isDisjoint(with: ends) }

    mutating func add(start: Double, end: Double) {
      if let line = Self.line(at: start) { starts.insert(line) }
      if let line = Self.line(at: end) { ends.insert(line) }
    }

    func isMeeting(_ position: Double) -> Bool {
      Self.line(at: position).map { starts.contains($0) && ends.contains($0) } ?? false
    }

    /// The slack takes in thirds that were written with a few decimals.
    private static func line(at position: Double) -> Int? {
      abs(position - position.rounded()) < 0.02 ? Int(saturating: position.rounded()) : nil
    }
  }

  /// The map from the output's pixels to the scene's.
  private let toGrid: Affine
  private let fromGrid: Affine
  private var columns = Lines()
  private var rows = Lines()

  /// `toPixels` leads from the tree's parent to the output. Nil if there can be no seam.
  init?(in tree: Node, toPixels: Affine, sceneScale: Double) {
    fromGrid = Affine(scale: 1 / sceneScale).then(toPixels)
    let keepsLines = [fromGrid.a, fromGrid.d, fromGrid.tx, fromGrid.ty].allSatisfy {
      abs($0 - $0.rounded()) < 1e-6
    }
    // At the scene's own scale, the picture is what the phone showed.
    guard !keepsLines, abs(fromGrid.a - 1) > 1e-6, let toGrid = fromGrid.inverse else { return nil }
    self.toGrid = toGrid
    addEdges(of: tree, inside: Affine(scale: sceneScale))
    guard columns.hasMeeting || rows.hasMeeting else { return nil }
  }

  /// A rectangle in the coordinates that `toPixels` leads from, with its edges that meet others
  /// moved.
  func closed(around rect: Rect, toPixels: Affine) -> Rect {
    guard toPixels.keepsAxes, let fromPixels = toPixels.inverse else { return rect }
    let box = toPixels.apply(to: rect)
    let lines = toGrid.apply(to: box)
    let exact = fromGrid.apply(
      to: Rect(
        minX: lines.minX.rounded(), minY: lines.minY.rounded(), maxX: lines.maxX.rounded(),
        maxY: lines.maxY.rounded()))
    // Halves must go the same way for the views on both sides, whatever the noise of their
    // arithmetic.
    func nearest(_ edge: Double) -> Double { (edge + 0.501).rounded(.down) }
    let moved = Rect(
      minX: columns.isMeeting(lines.minX) ? nearest(exact.minX) : box.minX,
      minY: rows.isMeeting(lines.minY) ? nearest(exact.minY) : box.minY,
      maxX: columns.isMeeting(lines.maxX) ? nearest(exact.maxX) : box.maxX,
      maxY: rows.isMeeting(lines.maxY) ? nearest(exact.maxY) : box.maxY)
    // A hairline that would vanish is left as it is.
    return moved.isEmpty ? rect : fromPixels.apply(to: moved)
  }

  private mutating func addEdges(of node: Node, inside outer: Affine) {
    guard let map = node.placement.affine(inside: outer) else { return }
    if map.keepsAxes, let edges = node.content.straightEdges {
      let box = map.apply(to: edges)
      columns.add(start: box.minX, end: box.maxX)
      rows.add(start: box.minY, end: box.maxY)
    }
    for child in node.group?.children ?? [] { addEdges(of: child, inside: map) }
  }
}

extension Node.Content {
  /// The rectangle that it paints up to, but for any corners.
  fileprivate var straightEdges: Rect? {
    switch self {
    case .box(let box): box.shape.rect
    case .fill(let fill): fill.contour.shape.rect
    case .backdrop(let contour): contour.shape.rect
    case .image(let image): image.edges
    case .group(let group): group.clip?.shape.rect
    case .glyphs, .shapes: nil
    }
  }
}
