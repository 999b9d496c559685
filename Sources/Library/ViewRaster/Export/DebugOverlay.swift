/// Marks each view's frame, transformed bounds, anchor point and id. The overlay is itself a tree
/// of views, in pixels.
enum DebugOverlay {
  private static let frameColor = Color(hex: 0xFF9500)
  private static let boundsColor = Color(hex: 0x007AFF)
  private static let anchorColor = Color(hex: 0xFF2D55)

  static func view(of root: View, by toPixels: Affine, bounds: Rect) -> View {
    let unit = (min(bounds.width, bounds.height) / 400).rounded().clamped(to: 1...8)
    var overlay = View(frame: bounds)
    overlay.contentOffset = bounds.origin
    var hidden: ViewPath?
    for entry in Inspection(root: root, canvas: .zero).views {
      if let hidden, entry.steps.steps.starts(with: hidden.steps) { continue }
      guard !entry.view.isHidden else {
        hidden = entry.steps
        continue
      }
      let view = entry.view
      let map = entry.toWindow.then(toPixels)
      let corners = Rect(size: view.bounds.size).corners.compactMap(map.apply)
      var frame = outline(
        entry.frameCorners.map { toPixels.apply(to: $0) }, color: frameColor, width: unit)
      frame.dash = [4 * unit, 3 * unit]
      overlay.drawing += [outline(corners, color: boundsColor, width: unit), frame]
      if let anchor = map.apply(to: view.anchorOffset) {
        let dot = RoundedRect(
          Rect(origin: anchor, size: .zero).outset(by: 3 * unit), radius: 3 * unit)
        overlay.drawing.append(
          Shape(path: dot.path, fill: anchorColor, stroke: .white, lineWidth: unit))
      }
      if let id = view.id, let corner = corners.first {
        overlay.subviews.append(label(id, at: corner, unit: unit))
      }
    }
    return overlay
  }

  private static func outline(_ corners: [Point], color: Color, width: Double) -> Shape {
    let segments = corners.enumerated().map { $0 == 0 ? Path.Segment.move($1) : .line($1) }
    return Shape(path: Path(segments: segments + [.close]), stroke: color, lineWidth: width)
  }

  private static func label(_ id: String, at corner: Point, unit: Double) -> View {
    var label = View(
      frame: Rect(x: corner.x + 3 * unit, y: corner.y + unit, width: 300 * unit, height: 14 * unit))
    label.text = Text(id, font: Font(size: 10 * unit, weight: 600), color: boundsColor)
    label.text?.alignment = .left
    label.text?.stroke = Text.Stroke(color: .white, width: 3 * unit)
    return label
  }
}
