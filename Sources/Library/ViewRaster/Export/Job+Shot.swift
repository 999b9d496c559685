import Pixels
import Rasterizing

/// What an export shows and how large. All frames of a movie share one, so nothing jumps.
struct Shot {
  let subject: Subject
  let framing: Framing
  /// The pixels that trimming keeps, where it leaves the scale alone.
  var crop: PixelRect?
  /// A picture of the model values, if trimming has had to paint it.
  var painted: Bitmap?

  /// Those of the output.
  var bounds: PixelRect { crop ?? framing.bounds }
}

extension Job {
  /// Lays the scene out, and chooses what to show. With `moves`, it holds every frame.
  func composeShot(moves: Bool) throws -> Shot {
    let (subject, canvas) = try subject(in: layOut(), moves: moves)
    guard options.trims == true else { return Shot(subject: subject, framing: try framing(canvas)) }
    if options.hasOutputSize { return try shot(filledBy: subject, within: canvas) }
    var (shot, ink) = try measure(subject, framing: framing(canvas))
    shot.crop = ink.outset(x: options.border, y: options.border)
    return shot
  }

  private static let empty = RenderError(
    .scene, "there is nothing to trim to, because the picture is empty")

  /// Only pixels can tell where a cut-out ends. To fill a given size, what they show is painted
  /// again, larger.
  private func shot(filledBy subject: Subject, within canvas: Rect) throws -> Shot {
    var box = try extent(of: subject, within: canvas)
    var probe = options
    probe.fit = .contain
    for round in 0..<4 {
      guard !box.isEmpty else { throw Self.empty }
      let (shot, ink) = try measure(subject, framing: framing(box, options: probe))
      let toPixels = shot.framing.toPixels
      guard let tighter = toPixels.inverse?.apply(to: ink.rect).intersection(box) else {
        throw Self.empty
      }
      if round == 3 || ink.rect.outset(by: 0.99).contains(toPixels.apply(to: box)) {
        if options.fit != .cover { return shot }
        break
      }
      box = tighter
    }
    return Shot(subject: subject, framing: try framing(box))
  }

  /// Paints all moments, for the box around their ink.
  private func measure(_ subject: Subject, framing: Framing) throws -> (Shot, ink: PixelRect) {
    var shot = Shot(subject: subject, framing: framing)
    var ink = PixelRect.zero
    if subject.motion == nil {
      shot.painted = try paint(tree(of: subject, at: nil), in: shot)
      ink = shot.painted?.paintedBounds ?? .zero
    } else {
      let repainter = try makeRepainter(for: framing)
      for time in try moments(of: subject) {
        let changed = try repaint(tree(of: subject, at: time), in: shot, by: repainter)
        if !ink.contains(changed) { ink = ink.union(repainter.picture.paintedBounds(in: changed)) }
      }
    }
    guard !ink.isEmpty else { throw Self.empty }
    return (shot, ink)
  }

  private func framing(_ canvas: Rect, options chosen: ExportOptions? = nil) throws -> Framing {
    try Framing(canvas, options: chosen ?? options, sceneScale: scene.scale, limits: limits)
  }
}
