// Questions that a long list of subviews is asked. They read stored properties one by one, because
// Swift copies all of an element to call any method of it.

extension [View] {
  /// The indices from back to front, without the boxes that lie outside a rectangle of the
  /// superview's coordinates. Most of a long scroll view is dropped here.
  package func drawingOrder(touching window: Rect) -> [Int] {
    let order = indices.filter { plainFrame(at: $0)?.intersects(window) ?? true }
    guard order.contains(where: { self[$0].zPosition != 0 }) else { return order }
    // Swift's sort is stable, so list order settles ties.
    return order.sorted { self[$0].zPosition < self[$1].zPosition }
  }

  /// The indices of the views that have more than a frame for layout to look at.
  package var indicesForLayout: [Int] {
    indices.filter { index in
      !self[index].hasSize || self[index].id != nil || !self[index].subviews.isEmpty
        || self[index].extras.storage?.needsSurvey == true
    }
  }

  /// The frame of a view that is upright and paints nothing outside it.
  @inline(__always)
  private func plainFrame(at index: Int) -> Rect? {
    guard isPlainLeaf(at: index) || isCut(at: index), self[index].transform.isIdentity else {
      return nil
    }
    let size = self[index].storedBounds.size
    let anchor = self[index].anchorPoint
    let offset = Point(x: anchor.x * size.width, y: anchor.y * size.height)
    return Rect(origin: self[index].center - offset, size: size)
  }

  /// Filters act on what a clip leaves, and may spread it.
  @inline(__always)
  private func isCut(at index: Int) -> Bool {
    self[index].clipsToBounds && self[index].extras.storage?.values.filters.isEmpty != false
  }

  @inline(__always)
  private func isPlainLeaf(at index: Int) -> Bool {
    self[index].subviews.isEmpty && self[index].extras.storage == nil
  }
}

extension View {
  /// Whether any view of the tree has `items` or `hiddenUnless`.
  package var needsExpanding: Bool {
    var isFound = false
    visitExtras(includingHidden: true) {
      isFound = isFound || $0.values.items != nil || $0.values.hiddenUnless != nil
    }
    return isFound
  }

  /// Visits the images of the tree, and its other files: those in texts, and the tables of filters.
  package func visitFiles(includingHidden: Bool, image: (Image) -> Void, other: (String) -> Void) {
    visitExtras(includingHidden: includingHidden) { storage in
      storage.values.$image.visit(image)
      storage.values.$text.visit { text in for run in text.runs { run.image.map(other) } }
      for case .lut(let file, _) in storage.values.filters { other(file) }
      for case .lut(let file, _) in storage.values.backdropFilters { other(file) }
    }
  }

  /// The walk does not recurse, since the caller's stack may be too small for a deep tree.
  @inline(__always)
  private func visitExtras(includingHidden: Bool, _ visit: (ViewExtras.Storage) -> Void) {
    var lists = [[self]][...]
    while let views = lists.popFirst() {
      for index in views.indices where includingHidden || !views[index].isHidden {
        if !views[index].subviews.isEmpty { lists.append(views[index].subviews) }
        guard let storage = views[index].extras.storage else { continue }
        visit(storage)
        storage.values.$mask.visit { lists.append([$0]) }
        if !storage.values.drawing.isEmpty { lists.append(views[index].drawnViews.map(\.view)) }
      }
    }
  }

  /// The levels of the tree, masks included, but no more than `limit`. It does not recurse.
  package func depth(upTo limit: Int) -> Int {
    var level = [[self]]
    var depth = 0
    while !level.isEmpty, depth < limit {
      depth += 1
      var next: [[View]] = []
      for views in level {
        for index in views.indices {
          if !views[index].subviews.isEmpty { next.append(views[index].subviews) }
          guard let storage = views[index].extras.storage else { continue }
          let others = views[index].drawnViews.map(\.view) + [storage.values.mask].compactMap { $0 }
          if !others.isEmpty { next.append(others) }
        }
      }
      level = next
    }
    return depth
  }
}
