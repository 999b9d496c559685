import Hosting
import ViewTree

extension CGContext {
  public var boundingBoxOfClipPath: CGRect {
    guard !state.clipBounds.isEmpty, let back = state.map.inverse else { return .null }
    return CGRect(back.apply(to: state.clipBounds))
  }

  public func resetClip() { (state.clip, state.clipBounds) = (nil, bounds) }
  public func clip(to rect: CGRect) { clip(to: [rect]) }

  public func clip(to rects: [CGRect]) {
    beginPath()
    addRects(rects.map { $0.isInfinite ? boundingBoxOfClipPath : $0 })
    if isPathEmpty { state.clipBounds = .zero } else { clip() }
  }

  /// Without a current path, the clip stays as it is.
  public func clip(using rule: CGPathFillRule = .winding) {
    guard !isPathEmpty else { return }
    var shape = Shape(path: takePath())
    (shape.fillRule, shape.isAntialiased) = (
      rule.value, state.pen.isAntialiased && allowsAntialiasing
    )
    let box = shape.path.bounds
    if shape.path.isUprightRectangle {
      let merged = state.clip?.rect?.intersection(box)
      narrow(
        to: box,
        by: ClipNode(.rect(merged ?? box), inside: merged == nil ? state.clip : state.clip?.outer))
    } else if case .path(shape) = state.clip?.kind {
      // A loop that never restores its state cuts to the same path again and again.
      return
    } else {
      narrow(to: box, by: ClipNode(.path(shape), inside: state.clip))
    }
  }

  /// An image without alpha lets through where it is light.
  public func clip(to rect: CGRect, mask: CGImage) {
    guard var view = placed(view(of: mask), in: rect.value, isUpsideDown: true) else {
      return state.clipBounds = .zero
    }
    let lightToAlpha = [Double](repeating: 0, count: 15) + [0.3, 0.59, 0.11, 0, 0]
    if mask.stored.facts.isOpaque { view.filters = [.colorMatrix(lightToAlpha)] }
    narrow(to: view.frame, by: ClipNode(.mask(view), inside: state.clip))
  }

  private func narrow(to box: Rect, by node: ClipNode) {
    guard node.depth <= ClipNode.deepest else {
      Host.report(
        "clips nest past the limit of \(ClipNode.deepest), so nothing is drawn under this one")
      return state.clipBounds = .zero
    }
    (state.clip, state.clipBounds) = (node, state.clipBounds.intersection(box))
  }

  public func beginTransparencyLayer(in rect: CGRect, auxiliaryInfo: CFDictionary?) {
    beginTransparencyLayer(auxiliaryInfo: auxiliaryInfo)
    clip(to: rect)
  }

  /// The alpha, the shadow, the blend mode and the clip wait until the layer ends, and then meet it as one.
  public func beginTransparencyLayer(auxiliaryInfo: CFDictionary?) {
    saveGState()
    outerLists.append(list)
    list = RecordedDrawing()
    if let shadow = state.shadow {
      state.clipBounds = state.clipBounds.outset(by: shadow.reach + shadow.offset.length)
    }
    (state.alpha, state.shadow, state.blendMode, state.clip) = (1, nil, .normal, nil)
  }

  public func endTransparencyLayer() {
    guard let outer = outerLists.popLast() else {
      return Host.report("endTransparencyLayer() has no beginTransparencyLayer() before it")
    }
    var layer = View(drawing: list.items)
    list = consume outer
    restoreGState()
    let reach = state.shadow.map { $0.reach + $0.offset.length } ?? 0
    layer.cover(state.clipBounds.outset(by: reach + 1))
    if !layer.drawing.isEmpty { add(layer, covering: layer.bounds) }
  }
}

extension Path {
  fileprivate var isUprightRectangle: Bool {
    guard segments.count == 5, segments[4] == .close, case let points = segments.flatMap(\.points),
      points.count == 4
    else { return false }
    let sides = zip(points, points.dropFirst() + [points[0]])
    return runs.count == 1 && Set(points).count == 4
      && sides.allSatisfy { ($0.x == $1.x) != ($0.y == $1.y) }
      && points[0].x != points[2].x && points[0].y != points[2].y
  }
}
