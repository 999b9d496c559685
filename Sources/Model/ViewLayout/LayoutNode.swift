import ViewTree

typealias Axis = Stack.Axis

/// One value for each axis.
struct PerAxis<Value> {
  var horizontal, vertical: Value

  init(_ horizontal: Value, _ vertical: Value) {
    self.horizontal = horizontal
    self.vertical = vertical
  }

  init(_ value: (Axis) -> Value) { self.init(value(.horizontal), value(.vertical)) }

  subscript(axis: Axis) -> Value { axis == .horizontal ? horizontal : vertical }
}

extension PerAxis: Equatable where Value: Equatable {}

/// A stretch of one axis.
struct Span<Value> {
  var start, length: Value
}

extension Axis {
  var across: Axis { self == .horizontal ? .vertical : .horizontal }

  func length(of size: Size) -> Double { self == .horizontal ? size.width : size.height }

  /// An infinite side of the window is left to the content.
  func length(ofWindow window: Size?) -> Double? {
    window.map(length).flatMap { $0.isFinite ? $0 : nil }
  }

  func span(of rect: Rect) -> Span<Double> {
    Span(start: self == .horizontal ? rect.minX : rect.minY, length: length(of: rect.size))
  }

  func ends(of insets: EdgeInsets) -> (start: Double, end: Double) {
    self == .horizontal ? (insets.left, insets.right) : (insets.top, insets.bottom)
  }
}

/// One view, as layout sees it. Nodes are listed parents first.
struct LayoutNode {
  enum Placing {
    /// The view keeps this frame, which is taken before any transform, apart from autoresizing.
    case frame(Rect)
    /// The solver finds its fitting size, and its anchor point stays at `center`.
    case fitting(center: Point, anchor: Point)
    /// The view fills its superview, or the window.
    case filling
    /// The solver places it.
    case solved
  }

  let id: String?
  let parent: Int?
  /// The last step of its `ViewPath`.
  let step: Int
  let depth: Int
  let placing: Placing
  let layout: Layout
  /// Whether a stack hides it, or hides a view around it.
  let isCollapsed: Bool
  let text: Text?
  /// The subviews, without those that its stack leaves alone.
  var subviews: [Int] = []
  /// Whether it is one of its parent's `layoutGuides`.
  var isGuide = false
  /// Whether neither it nor a view around it is hidden.
  var isShown = false
  /// Whether it shows something of its own, beyond a background for its subviews.
  var paints = false

  /// A negative side is none.
  var intrinsicSize = Size(width: -1, height: -1)
  var textMetrics: TextMetrics?
  /// The width that `textMetrics` was wrapped at.
  var wrapWidth: Double?
  var safeArea = EdgeInsets()
  /// What it overlaps of its superview's margins if it preserves those, or leaves beside a
  /// readable width.
  var inheritedMargins = EdgeInsets()
  /// The size of the superview that the frame was written for, once that has changed.
  var formerContainer: Size?
  /// The result, in the superview's coordinates.
  var box = Rect.zero

  var isSolved: Bool { if case .solved = placing { true } else { false } }

  var isFitting: Bool { if case .fitting = placing { true } else { false } }

  /// As in UIKit, it means nothing to a label of one line.
  var preferredWidth: Double? { text?.numberOfLines == 1 ? nil : layout.preferredMaxLayoutWidth }

  /// The natural length of the frame. A stated size is the alignment rectangle's.
  func intrinsicLength(_ axis: Axis) -> Double? {
    guard axis.length(of: intrinsicSize) >= 0 else { return nil }
    let insets = layout.intrinsicContentSize == nil ? EdgeInsets() : layout.alignmentRectInsets
    return axis.length(of: intrinsicSize) + axis.ends(of: insets).start + axis.ends(of: insets).end
  }

  /// The insets from the frame to the `margins` guide.
  var margins: EdgeInsets {
    let own = layout.layoutMargins ?? EdgeInsets(all: layout.stack == nil ? 8 : 0)
    let base = layout.insetsLayoutMarginsFromSafeArea ? safeArea : EdgeInsets()
    return own.combined(with: base, by: +).combined(with: inheritedMargins, by: max)
  }

}

extension EdgeInsets {
  /// The part of a superview's insets that a frame overlaps.
  package func overlapped(by frame: Rect, in container: Size) -> EdgeInsets {
    let gaps = EdgeInsets(
      top: frame.minY, left: frame.minX, bottom: container.height - frame.maxY,
      right: container.width - frame.maxX)
    return combined(with: gaps) { inset, gap in max(0, min(inset, inset - gap)) }
  }
}

extension AutoresizingMask {
  /// Where a frame lies once its superview has another size.
  package func resized(_ frame: Rect, from old: Size, to new: Size) -> Rect {
    let spans = PerAxis { axis in
      let span = axis.span(of: frame)
      let shares = shares(of: span, along: axis, in: axis.length(of: old))
      let change = axis.length(of: new) - axis.length(of: old)
      return Span(
        start: span.start + change * shares.start,
        length: max(0, span.length + change * shares.length))
    }
    return Rect(
      x: spans.horizontal.start, y: spans.vertical.start, width: spans.horizontal.length,
      height: spans.vertical.length)
  }

  /// The fractions of a change in the superview's length that go to the frame's start and to its
  /// length.
  func shares(of frame: Span<Double>, along axis: Axis, in container: Double) -> Span<
    Double
  > {
    let parts: [AutoresizingMask] =
      axis == .horizontal
      ? [.flexibleLeftMargin, .flexibleWidth, .flexibleRightMargin]
      : [.flexibleTopMargin, .flexibleHeight, .flexibleBottomMargin]
    let flexible: [Double] = parts.map { contains($0) ? 1 : 0 }
    var weights = zip(
      flexible, [frame.start, frame.length, container - frame.start - frame.length]
    ).map {
      $0 * max(0, $1)
    }
    if weights.allSatisfy({ $0 == 0 }) { weights = flexible }
    let total = weights.reduce(0, +)
    return total > 0
      ? Span(start: weights[0] / total, length: weights[1] / total) : Span(start: 0, length: 0)
  }
}
