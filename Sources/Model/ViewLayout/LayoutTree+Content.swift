import ViewTree

extension LayoutTree {
  /// Finds a view's intrinsic size: the one it states, or that of its text or image.
  mutating func measure(_ view: View, at index: Int) throws {
    if let stated = nodes[index].layout.intrinsicContentSize
      ?? (view.hasSize ? view.bounds.size : nil)
    {
      nodes[index].intrinsicSize = stated
      return
    }
    do {
      if view.text != nil {
        try measureText(at: index, width: nodes[index].preferredWidth)
      } else if let image = view.image {
        nodes[index].intrinsicSize = try content.measure(image)
      }
    } catch let error as RenderError {
      throw error.located(at: place(of: index, key: view.text == nil ? "image" : "text"))
    }
  }

  /// Wraps text that was solved narrower than it is. Tells whether any size changed.
  mutating func rewrapText() throws -> Bool {
    var changed = false
    for index in nodes.indices
    where nodes[index].textMetrics != nil && nodes[index].text?.numberOfLines != 1
      && nodes[index].preferredWidth == nil
    {
      let width = nodes[index].box.width
      let before = nodes[index].intrinsicSize
      let isTooNarrow = width < before.width - 1e-6
      let hasGrown = nodes[index].wrapWidth.map { width > $0 + 1e-6 } ?? false
      guard isTooNarrow || hasGrown else { continue }
      try measureText(at: index, width: width)
      changed = changed || nodes[index].intrinsicSize != before
    }
    return changed
  }

  /// Gives each view the part of its superview's safe area and margins that it overlaps. Tells
  /// whether any changed.
  mutating func inheritInsets(window: Size?) -> Bool {
    var changed = false
    for index in nodes.indices {
      let node = nodes[index]
      let parent = node.parent.map { nodes[$0] }
      let container =
        parent?.box.size ?? (window?.height == .infinity ? nil : window) ?? node.box.size
      func overlap(with insets: EdgeInsets) -> EdgeInsets {
        insets.overlapped(by: node.box, in: container)
      }
      let safeArea = overlap(with: parent?.safeArea ?? scene.safeAreaInsets)
        .combined(with: node.layout.additionalSafeAreaInsets, by: +)
      let preserved = node.layout.preservesSuperviewLayoutMargins ? parent?.margins : nil
      var margins = overlap(with: preserved ?? EdgeInsets())
      if node.layout.layoutMarginsFollowReadableWidth {
        let spare = EdgeInsets(x: (node.box.width - readableWidth) / 2, y: 0)
        margins = margins.combined(with: spare, by: max)
      }
      changed = changed || safeArea != node.safeArea || margins != node.inheritedMargins
      nodes[index].safeArea = safeArea
      nodes[index].inheritedMargins = margins
    }
    return changed
  }

  /// Sizes are rounded up to whole pixels, so that rounding the edges later cannot cut the text.
  private mutating func measureText(at index: Int, width: Double?) throws {
    guard let text = nodes[index].text else { return }
    let metrics = try content.measure(text, width: width)
    func roundedUp(_ length: Double) -> Double {
      (length * scene.scale - 1e-6).rounded(.up) / scene.scale
    }
    nodes[index].textMetrics = metrics
    nodes[index].wrapWidth = width
    nodes[index].intrinsicSize = Size(
      width: roundedUp(metrics.size.width), height: roundedUp(metrics.size.height))
  }
}
