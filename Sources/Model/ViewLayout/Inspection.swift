import ViewTree

/// Where every view of a scene lies after layout, with UIKit's conversions and hit test.
public struct Inspection: Sendable {
  /// One view and its place in the window.
  public struct Entry: Sendable {
    /// The view after layout, with its `frame`, `bounds` and `center`.
    public let view: View
    /// The view's place in the tree, such as `root.subviews[2]`.
    public var path: String { steps.description }
    /// The map from the view's zero-origin bounds to window points.
    public var absoluteTransform: Transform { toWindow.transform }
    /// The box around the view in the window, as far as it is in front of the eye.
    public var frameInWindow: Rect {
      let bounds = Rect(size: view.bounds.size)
      return toWindow.affine?.apply(to: bounds) ?? toWindow.apply(to: bounds)
    }

    /// The lines that a label shows. Nil for a view without text.
    public internal(set) var lines: [Text.Line]?
    /// Whether a label leaves some of its text out.
    public internal(set) var isTruncated = false
    /// The seconds of the scene in which a timed view shows, or in which another view's video plays.
    /// It is set only for an inspection at a time.
    public internal(set) var spans: [Range<Double>]?

    package let steps: ViewPath
    /// The map from the view's zero-origin bounds to window points.
    package let toWindow: Projection
    let toSuperview: Projection
    var subviews: [Int] = []

    /// The corners of the frame in the window. They are not upright if the superview is turned.
    package var frameCorners: [Point] {
      guard let superviewToWindow = toSuperview.inverse?.then(toWindow) else { return [] }
      return toSuperview.apply(to: Rect(size: view.bounds.size)).corners.compactMap(
        superviewToWindow.apply)
    }

    /// The id, or else the path.
    package var name: String { view.id ?? path }
  }

  /// Every view but the masks, parents first.
  public private(set) var views: [Entry] = []
  /// The part of the window that the picture shows, in points.
  public let canvas: Rect
  /// The seconds that an animated export would last. It is set only for an inspection at a time.
  public package(set) var duration: Double?
  /// What reading and layout had to warn about.
  public package(set) var warnings: [Diagnostic] = []

  /// Walks a tree that has been laid out.
  package init(root: View, canvas: Rect) {
    self.canvas = canvas
    add(root, at: ViewPath(), in: SubviewSpace(), toWindow: Projection(.identity))
  }

  package mutating func addSpans(_ spans: [ViewPath: [Range<Double>]]) {
    guard !spans.isEmpty else { return }
    for index in views.indices { views[index].spans = spans[views[index].steps] }
  }

  /// Gives each label its lines.
  package mutating func addLines(
    _ lines: (Text, Size) throws(RenderError) -> (lines: [Text.Line], isTruncated: Bool)
  ) throws(RenderError) {
    for index in views.indices {
      guard let text = views[index].view.text else { continue }
      let bounds = views[index].view.bounds
      let shown =
        try bounds.isEmpty ? (lines: [], isTruncated: text.hasContent) : lines(text, bounds.size)
      views[index].lines = shown.lines
      views[index].isTruncated = shown.isTruncated
    }
  }

  /// The view with an id or a path. `root` is the root, unless a view has that id.
  public func entry(_ name: String) throws(RenderError) -> Entry {
    if let entry = views.first(where: { $0.view.id == name })
      ?? views.first(where: { $0.path == name })
    {
      return entry
    }
    throw RenderError(
      .scene,
      "no view has the id \(name.quoted)"
        + name.suggestion(from: views.compactMap(\.view.id) + ["root"]))
  }

  /// The frontmost view that would take a touch at a point of the window, by UIKit's rules.
  public func hitTest(_ point: Point) -> Entry? { hitTest(point, from: views[0]) }

  /// Converts a point between the coordinates of two views. Nil stands for the window.
  public func convert(_ point: Point, from source: String? = nil, to target: String? = nil)
    throws(RenderError) -> Point
  {
    guard let converted = try map(from: source, to: target).apply(to: point) else {
      throw RenderError(.scene, "the point cannot be converted, because it lies behind the eye")
    }
    return converted
  }

  /// Converts a rectangle between the coordinates of two views, giving the box around it. Nil
  /// stands for the window.
  public func convert(_ rect: Rect, from source: String? = nil, to target: String? = nil)
    throws(RenderError) -> Rect
  {
    Rect(
      around: try rect.corners.map { corner throws(RenderError) in
        try convert(corner, from: source, to: target)
      })
  }

  private func map(from source: String?, to target: String?) throws(RenderError) -> Projection {
    func toWindow(_ name: String?) throws(RenderError) -> Projection {
      guard let name else { return Projection(.identity) }
      let entry = try entry(name)
      return Projection(Affine(translation: -entry.view.bounds.origin)).then(entry.toWindow)
    }
    guard let back = try toWindow(target).inverse else {
      throw RenderError(
        .scene,
        "nothing can be converted to \((target ?? "").quoted), because a transform collapses it")
    }
    return try toWindow(source).then(back)
  }

  private func hitTest(_ outer: Point, from entry: Entry) -> Entry? {
    let view = entry.view
    guard !view.isHidden, view.isUserInteractionEnabled, view.alpha >= 0.01,
      let point = entry.toSuperview.inverse?.apply(to: outer),
      Rect(size: view.bounds.size).contains(point)
    else { return nil }
    for index in entry.subviews.reversed() {
      if let hit = hitTest(point, from: views[index]) { return hit }
    }
    return entry
  }

  private mutating func add(
    _ view: View, at path: ViewPath, in space: SubviewSpace, toWindow outer: Projection
  ) {
    let index = views.count
    let toSuperview = Projection(flattening: view.placement(in: space))
    views.append(
      Entry(view: view, steps: path, toWindow: toSuperview.then(outer), toSuperview: toSuperview))
    for (position, subview) in view.subviews.enumerated() {
      views[index].subviews.append(views.count)
      add(
        subview, at: ViewPath(steps: path.steps + [position]), in: view.subviewSpace,
        toWindow: views[index].toWindow)
    }
  }
}
