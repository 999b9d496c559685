import Budgeting
import ViewTree

/// A label's lines where they lie in its view.
///
/// They are laid out flat, in points. On a path, x is then the distance along it, and y the
/// distance from it.
struct PlacedText {
  struct Line {
    let shaped: ShapedLine
    /// The left end of its baseline.
    let origin: Point
    let frame: Rect
  }

  let lines: [Line]
  /// Points to each of Pango's units.
  let scale: Double
  /// The fraction of its size at which the text is shown.
  let shrinkage: Double
  let isWhole: Bool
  let warnings: [String]
  let path: MeasuredPath?

  init(_ text: Text, in size: Size, shaper: Shaper) throws(RenderError) {
    let segments = Double(text.path?.segments.count ?? 0)
    try shaper.budget.spend(100 * Double(MeasuredPath.linesPerCurve) * segments, on: .text)
    path = text.path.map(MeasuredPath.init)
    let box = path.map { Rect(x: 0, y: 0, width: $0.length, height: 0) } ?? text.box(in: size)
    let room = Size(width: box.width, height: path == nil ? box.height : .infinity)
    let block = try LineBreaker(text, shaper: shaper).block(in: room * shaper.unitsPerPoint)
    let scale = block.scale / shaper.unitsPerPoint
    let top =
      path == nil
      ? box.minY + (box.height - block.height * scale) * text.verticalAlignment.share
      : -(block.lines.first?.baseline ?? 0) * scale
    lines = block.lines.map { line in
      let width = line.shaped.width * scale
      let x = box.minX + (box.width - width) * text.alignment.share(for: line.shaped)
      let exact = top + line.baseline * scale
      let y = shaper.grid.baseline(near: exact)
      let frame = Rect(
        x: x, y: top + line.top * scale + (y - exact), width: width,
        height: (line.bottom - line.top) * scale)
      return Line(shaped: line.shaped, origin: Point(x: x, y: y), frame: frame)
    }
    self.scale = scale
    shrinkage = block.scale
    isWhole = block.isWhole
    warnings = block.warnings
  }

  /// The box around the lines, in the view.
  var box: Rect { lines.reduce(.zero) { $0.union(bounds(of: $1.frame)) } }

  /// The lines as `inspect` reports them.
  var report: [Text.Line] {
    lines.map { line in
      let start = path?.point(at: line.origin.x) ?? line.origin
      return Text.Line(text: line.shaped.text, frame: bounds(of: line.frame), baseline: start.y)
    }
  }

  /// The map from the flat layout to the view, for something rigid whose middle is at `x`.
  func map(around x: Double, width: Double) -> Affine {
    guard let path else { return .identity }
    let frame = path.frame(at: x, reach: max(width / 2, smoothing))
    return Affine(translation: Point(x: -x, y: 0)).then(frame)
  }

  /// A flat outline in the view. It follows the path at every point, so what touches stays joined.
  func bent(_ flat: Path) -> Path {
    guard path != nil else { return flat }
    return flat.warped(step: 2 * smoothing) { map(around: $0.x, width: 0).apply(to: $0) }
  }

  /// Half the length over which the path's direction is averaged.
  private var smoothing: Double { Shaper.em * scale / 8 }

  private func bounds(of flat: Rect) -> Rect { path == nil ? flat : bent(Path(rect: flat)).bounds }
}

extension Text {
  /// What the insets leave of a view.
  fileprivate func box(in size: Size) -> Rect {
    Rect(
      x: insets.left, y: insets.top, width: max(0, size.width - insets.left - insets.right),
      height: size.height - insets.top - insets.bottom)
  }
}

extension Text.Alignment {
  /// How much of the spare width lies to the left of a line.
  fileprivate func share(for line: ShapedLine) -> Double {
    switch self {
    case .left: 0
    case .center: 0.5
    case .right: 1
    case .natural, .justified: line.isRightToLeft ? 1 : 0
    }
  }
}
