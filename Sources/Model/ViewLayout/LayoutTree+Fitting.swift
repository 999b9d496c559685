import ViewTree

extension LayoutTree {
  /// The height of the window that the content asks for. Content that is not tied to both ends
  /// keeps the `usual` height, or as much more as it reaches.
  func fittingHeight(atWidth width: Double, usually usual: Double?) throws -> Double {
    let least = try solved(in: Size(width: width, height: .infinity)).nodes[0].box.height
    let height = try unrolled(Size(width: width, height: least)).height
    let snug = try solved(in: Size(width: width, height: height))
    guard let usual else { return max(height, snug.reach.upperBound, 1 / scene.scale) }
    let roomy = try solved(in: Size(width: width, height: usual))
    let hasLostView = zip(snug.nodes, roomy.nodes).contains {
      $0.paints && $0.box.height < 0.1 && $1.box.height >= 0.1
    }
    let isInside = snug.reach.lowerBound > -0.5 && snug.reach.upperBound < height + 0.5
    if height > 0, isInside, !hasLostView { return height }
    return max(height, usual, roomy.reach.upperBound, 1 / scene.scale)
  }

  /// The window at which the scroll views show all that they hold, as far as they grow with it.
  func unrolled(_ window: Size) throws -> Size {
    let overflows = try solved(in: window).overflows.filter { $0.value > 0.01 }
    guard let step = overflows.values.max() else { return window }
    let after = try solved(in: Size(width: window.width, height: window.height + step)).overflows
    let growths = overflows.compactMap { node, overflow -> Double? in
      let rate = (overflow - (after[node] ?? 0)) / step
      return rate > 0.1 ? overflow / rate : nil
    }
    let height = window.height + (growths.max() ?? 0)
    return Size(
      width: window.width, height: (height * scene.scale - 0.1).rounded(.up) / scene.scale)
  }

  private func solved(in window: Size) throws -> LayoutTree {
    var tree = self
    try tree.solve(window: window)
    return tree
  }

  /// How much of each scroll view's content lies below what it shows.
  private var overflows: [Int: Double] {
    contentSizes.filter { nodes[$0.key].isShown }.reduce(into: [:]) { all, content in
      let node = nodes[content.key]
      all[content.key] = content.value.height + node.safeArea.bottom - node.box.height
    }
  }

  /// The top and the bottom of all that is painted inside the root, but for what scrolls.
  private var reach: ClosedRange<Double> {
    var tops: [Double?] = []
    var reach = 0.0...0.0
    for (index, node) in nodes.enumerated() {
      let top = node.parent.map { tops[$0].map { $0 + node.box.minY } } ?? node.box.minY
      tops.append(contentSizes[index] == nil ? top : nil)
      guard let top, node.paints, node.box.height > 0 else { continue }
      reach = min(reach.lowerBound, top)...max(reach.upperBound, top + node.box.height)
    }
    return reach
  }
}
