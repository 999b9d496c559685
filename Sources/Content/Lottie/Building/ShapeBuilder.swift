import Glibc
import ViewTree

/// Builds a shape layer. A paint covers all outlines before it, also those inside groups, and a trim
/// changes them for every paint. So the items are first sorted into pieces, and then made views.
struct ShapeBuilder {
  /// A trim, with the outlines that it has met.
  final class Trimmer {
    let trim: ShapeItem.Trim
    var paths: [Varying<Path>] = []

    init(_ trim: ShapeItem.Trim) { self.trim = trim }
  }

  struct Outline {
    var path: Varying<Path>
    /// Its trims, first applied first, with its place among the outlines of each.
    let trims: [(trimmer: Trimmer, place: Int)]
  }

  private enum Piece {
    /// A fill, a stroke, or a fill under a stroke.
    case painted([Paint], [Outline], id: String)
    case placed([Piece], Placement, View.BlendMode)
    case repeated([Piece], [Placement], shown: [Varying<Bool>])
  }

  /// The items after an outline that change it, the nearest first.
  private struct Modifiers {
    var radii: [Varying<Double>] = []
    var trimmers: [Trimmer] = []
  }

  let layer: Layer
  let animator: Animator
  var translation: Translation { animator.translation }

  init(of layer: Layer, animator: Animator) { (self.layer, self.animator) = (layer, animator) }

  /// From back to front.
  func views(of items: [ShapeItem]) throws(RenderError) -> [View] {
    try views(
      of: sort(items, under: Modifiers(), named: layer.name ?? "", hasOuterPaint: false).pieces)
  }

  /// The pieces are from front to back. The outlines are for paints further out.
  private func sort(
    _ items: [ShapeItem], under outer: Modifiers, named name: String, hasOuterPaint: Bool
  )
    throws(RenderError) -> (pieces: [Piece], outlines: [Outline])
  {
    var modifiers = outer
    for item in items.reversed() {
      if case .trim(let trim) = item { modifiers.trimmers.insert(Trimmer(trim), at: 0) }
      if case .roundedCorners(let radius) = item { modifiers.radii.insert(radius, at: 0) }
    }
    guard modifiers.trimmers.count + modifiers.radii.count <= 16 else {
      throw RenderError(
        .limit, "a path has more trims and rounded corners than the limit of 16", at: layer.place)
    }
    let lastPaint = items.lastIndex { if case .paint = $0 { true } else { false } } ?? -1
    var (pieces, outlines) = ([Piece](), [Outline]())
    for (index, item) in items.enumerated() {
      let isPainted = hasOuterPaint || index < lastPaint
      try translation.budget.spend(500, on: .layout)
      switch item {
      case .outline(let path): outlines.append(outline(path, under: modifiers))
      case .star(let star): outlines.append(outline(try path(of: star), under: modifiers))
      case .paint(let paint):
        try translation.count(numbers: 10 * outlines.count)
        if index > 0, case .paint(let stroke) = items[index - 1], paint.canLie(under: stroke),
          case .painted(let above, _, _)? = pieces.last, above.count == 1
        {
          pieces[pieces.count - 1] = .painted([paint, stroke], outlines, id: name)
        } else {
          pieces.append(.painted([paint], outlines, id: name + "." + (paint.name ?? "")))
        }
      case .group(let own, let inner, let placement, let mode):
        let group = try sort(
          inner, under: modifiers, named: name + "." + (own ?? ""), hasOuterPaint: isPainted)
        pieces.append(.placed(group.pieces, placement, mode))
        if isPainted { outlines += try moved(group.outlines, by: placement) }
      case .repeater(let repeater):
        let (steps, shown) = try copies(of: repeater)
        pieces = [.repeated(pieces, steps, shown: shown)]
        let originals = isPainted ? outlines : []
        outlines = []
        for (step, isShown) in zip(steps, shown) {
          outlines += try moved(originals, by: step).map {
            Outline(path: $0.path.with(isShown) { $1 ? $0 : Path() }, trims: $0.trims)
          }
        }
      case .trim: modifiers.trimmers.removeFirst()
      case .roundedCorners: modifiers.radii.removeFirst()
      case .unsupported(let kind): translation.warn("\(kind) is left out", in: layer)
      }
    }
    return (pieces, outlines)
  }

  private func outline(_ given: Varying<Path>, under modifiers: Modifiers) -> Outline {
    // Corners that are round stay as they are.
    let radius = modifiers.radii.first { !$0.isAlways(0) }
    let path = radius.map { given.with($0) { $0.withRoundedCorners(radius: $1) } } ?? given
    for trimmer in modifiers.trimmers { trimmer.paths.append(path) }
    return Outline(path: path, trims: modifiers.trimmers.map { ($0, $0.paths.count - 1) })
  }

  private func moved(_ outlines: [Outline], by placement: Placement) throws(RenderError)
    -> [Outline]
  {
    try translation.count(numbers: 100 * outlines.count)
    let map = placement.map
    guard !map.isConstant || map[0] != .identity else { return outlines }
    return outlines.map { Outline(path: $0.path.with(map) { $0.applying($1) }, trims: $0.trims) }
  }

  private func path(of star: Star) throws(RenderError) -> Varying<Path> {
    let most = star.points.highest
    guard most <= Double(Star.mostPoints) else {
      throw RenderError(
        .limit, "a star has more points than the limit of \(Star.mostPoints.grouped)",
        at: layer.place)
    }
    var path = star.path
    path.cost += 12 * max(0, most)
    return path
  }

  /// The transform of each copy and whether it shows, from front to back.
  private func copies(of repeater: ShapeItem.Repeater) throws(RenderError) -> (
    [Placement], [Varying<Bool>]
  ) {
    let count = max(0, Int(saturating: repeater.copies.highest.rounded(.up)))
    try checkRepeats(of: count)
    try translation.count(numbers: 100 * count)
    let order = repeater.isLastOnTop ? Array((0..<count).reversed()) : Array(0..<count)
    let steps = order.map { index in
      let (step, times) = (repeater.step, repeater.offset.map { $0 + Double(index) })
      var copy = step
      copy.position = .init(step.position.point.with(times, *).with(step.anchor.point, +))
      copy.rotation = step.rotation.with(times, *)
      copy.scale = step.scale.with(times) { Point(x: $0.x.raised(to: $1), y: $0.y.raised(to: $1)) }
      copy.opacity = Varying.all([repeater.firstOpacity, repeater.lastOpacity, repeater.copies]).map
      {
        $0[0] + ($0[1] - $0[0]) * min(1, Double(index) / max(1, $0[2].rounded(.up) - 1))
      }
      return copy
    }
    return (steps, order.map { index in repeater.copies.map { $0 > Double(index) } })
  }

  private func checkRepeats(of views: Int) throws(RenderError) {
    guard views > translation.limits.views else { return }
    let limit = "the limit of \(translation.limits.views.grouped) views"
    throw RenderError(.limit, "its repeaters make more copies than \(limit)", at: layer.place)
  }

  private func views(of pieces: [Piece]) throws(RenderError) -> [View] {
    var all: [View] = []
    for piece in pieces.reversed() {
      switch piece {
      case .painted(let paints, let outlines, let id):
        all += try views(painting: outlines, with: paints, id: id)
      case .placed(let inner, let placement, let mode):
        var own = try animator.place(views(of: inner), by: placement)
        if mode != .normal, !own.isEmpty {
          own = [try animator.host(for: own)]
          own[0].blendMode = mode
        }
        all += own
      case .repeated(let inner, let steps, let shown):
        let original = try views(of: inner)
        let size = original.reduce(0) { $0 + $1.viewCount }
        try checkRepeats(of: size * steps.count)
        for (step, isShown) in zip(steps, shown).reversed() where size > 0 {
          try translation.count(views: size)
          var copy = try animator.place(original, by: step)
          if !isShown.isConstant {
            copy = [View(holding: copy)]
            copy[0].isHidden = try animator.animate("hidden", of: &copy[0], by: isShown.map(!))
          }
          all += copy
        }
      }
    }
    return all
  }
}

extension Paint {
  /// Whether one shape can have both.
  fileprivate func canLie(under stroke: Paint) -> Bool {
    line == nil && stroke.line != nil
      && [self, stroke].allSatisfy { $0.opacity.isAlways(1) && $0.blendMode == .normal }
  }
}

extension Varying<Double> {
  /// The highest value at any keyframe.
  fileprivate var highest: Double {
    segments.joined().reduce(self[0]) { Swift.max($0, self[$1.start], self[$1.end]) }
  }
}

extension Double {
  /// A mirror turns with each whole step.
  fileprivate func raised(to power: Double) -> Double {
    let isMirrored = self < 0 && abs(power.rounded().truncatingRemainder(dividingBy: 2)) == 1
    return Swift.min(pow(abs(self), power), 1e9) * (isMirrored ? -1 : 1)
  }
}
