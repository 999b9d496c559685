import Cassowary
import ViewTree

extension LayoutTree {
  /// Turns the solution into boxes. Each solved edge goes to the nearest pixel of the window,
  /// halves upwards.
  mutating func place(_ system: LinearSystem, values: [Double], window: Size?) {
    let spans = PerAxis { axis in
      var placed: [Span<Double>] = []
      var origins: [(exact: Double, rounded: Double)] = []
      for (index, node) in nodes.enumerated() {
        let base = node.parent.map { origins[$0] } ?? (exact: 0, rounded: 0)
        let container = node.parent.map { placed[$0].length } ?? axis.length(ofWindow: window)
        if let container, let span = node.span(along: axis, in: Expression(container)) {
          placed.append(Span(start: span.start.constant, length: max(0, span.length.constant)))
          origins.append((base.rounded + span.start.constant, base.rounded + span.start.constant))
        } else if node.isFitting {
          // The view's centre may lie anywhere, so its subviews are rounded to a grid of its own.
          let length = onGrid(system.spans[index][axis].length.value(with: values))
          let start = node.start(
            along: axis, in: Expression(container ?? 0), length: Expression(length))
          placed.append(Span(start: start.constant, length: length))
          origins.append((0, 0))
        } else {
          let span = system.spans[index][axis]
          let start = base.exact + span.start.value(with: values)
          let first = onGrid(start)
          let last = onGrid(start + span.length.value(with: values))
          placed.append(Span(start: first - base.rounded, length: last - first))
          origins.append((start, first))
        }
      }
      return placed
    }
    for index in nodes.indices {
      let x = spans.horizontal[index]
      let y = spans.vertical[index]
      nodes[index].box = Rect(x: x.start, y: y.start, width: x.length, height: y.length)
    }
  }

  private func onGrid(_ edge: Double) -> Double {
    (edge * scene.scale + 0.5 + 1e-6).rounded(.down) / scene.scale
  }
}

extension LayoutNode {
  /// Where a view lies that needs no solving, given its superview's length. Nil for a solved view.
  func span(along axis: Axis, in container: Expression) -> Span<Expression>? {
    switch placing {
    case .solved, .fitting: nil
    case .filling: Span(start: Expression(), length: container)
    case .frame(let rect): autoresized(axis.span(of: rect), along: axis, in: container)
    }
  }

  /// Where a view of its fitting length starts: about its centre, or at 0 for a root without one.
  func start(along axis: Axis, in container: Expression, length: Expression) -> Expression {
    guard case .fitting(let center, let anchor) = placing else { return Expression() }
    let point = Span(start: PerAxis(center.x, center.y)[axis], length: 0)
    return autoresized(point, along: axis, in: container).start - length
      * PerAxis(anchor.x, anchor.y)[axis]
  }

  private func autoresized(_ frame: Span<Double>, along axis: Axis, in container: Expression)
    -> Span<Expression>
  {
    guard let former = formerContainer.map(axis.length), !layout.autoresizingMask.isEmpty else {
      return Span(start: Expression(frame.start), length: Expression(frame.length))
    }
    let shares = layout.autoresizingMask.shares(of: frame, along: axis, in: former)
    let change = container - former
    return Span(
      start: change * shares.start + frame.start, length: change * shares.length + frame.length)
  }
}
