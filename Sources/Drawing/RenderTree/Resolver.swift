import Budgeting
import Pixels
import ViewTree

/// Turns placed views into a render tree. It settles UIKit's rules, and drops what cannot be seen
/// before any of its assets is opened.
package struct Resolver {
  /// What the views that were resolved so far had to warn about.
  package var warnings: [Diagnostic] = []
  var sizeWarningCount = 0
  /// Whether the view that is being entered is a stack's subview.
  private(set) var isInStack = false
  var content: any ContentSource
  var path: ViewPath
  let budget: Budget
  private let memory: SubtreeMemory?

  /// `path` is where the first view lies in its scene.
  package init(
    content: any ContentSource, path: ViewPath = ViewPath(), budget: Budget = .unlimited,
    memory: SubtreeMemory? = nil
  ) {
    self.content = content
    self.path = path
    self.budget = budget
    self.memory = memory
  }

  /// Gives nil if nothing of the view can be seen.
  package mutating func node(
    for view: borrowing View, in space: SubviewSpace = SubviewSpace(), through outer: Viewport
  ) throws -> Node? {
    guard !view.isHidden, view.alpha > 0 else { return nil }
    guard view.blendMode == .normal else {
      return try blendedNode(for: view, in: space, through: outer)
    }
    if view.bounds.isEmpty { warnOfMissingSize(view) }
    let transform = view.placement(in: space)
    let placement = Placement(transform)
    guard view.isDoubleSided || !transform.showsBack else { return nil }
    guard let viewport = outer.entering(placement) else { return nil }
    let isBox = view.subviews.isEmpty && !view.hasDetails
    let staysInBounds = isBox || (view.clipsToBounds && view.filters.isEmpty)
    if staysInBounds, !Rect(size: view.bounds.size).intersects(viewport.visible) { return nil }
    let own =
      isBox ? Self.box(of: view, through: viewport) : try remembered(view, through: viewport)
    return own?.placed(placement, through: viewport, inside: outer)
  }

  /// The render order: shadow, backdrop, and then under the filters background and gradient, image,
  /// text, drawing, shape, subviews, border. The mask and the alpha then apply to all of that as
  /// one.
  private mutating func compose(_ view: borrowing View, through outer: Viewport) throws -> Node? {
    let contour = Contour(shape: view.roundedBounds, isFixed: view.shownBorderWidth > 0)
    let shadow = CastShadow(of: view)
    let filters = try filters(of: view)
    // An opaque blur needs whole edges to repeat, so the corners are cut after it.
    let roundsLast = view.clipsToBounds && view.cornerRadius > 0 && filters?.repeatsEdges == true
    let inner =
      roundsLast ? Contour(shape: RoundedRect(contour.shape.rect), isFixed: true) : contour
    let clip = view.clipsToBounds ? Clip(inner) : nil
    let casting = shadow?.viewport(inside: outer) ?? outer
    let filtered = filters?.viewport(inside: casting) ?? casting
    let viewport = clip?.viewport(inside: filtered) ?? filtered

    var nodes: [Node] = []
    try addContents(of: view, to: &nodes, through: viewport)
    try addSubviews(of: view, to: &nodes, through: viewport)
    if nodes.isEmpty, !view.hasDetails { return Self.box(of: view, through: outer) }
    let body = filters?.extent(around: contour.shape.rect) ?? contour.shape.rect
    if nodes.isEmpty, !(shadow?.extent(around: body) ?? body).intersects(outer.visible) {
      return nil
    }
    var effects: [any Effect] = shadow.map { [$0.cast(by: view, holding: nodes.extent)] } ?? []
    if let fill = Fill(of: view, in: inner) { nodes.insert(Node(.fill(fill)), at: 0) }
    if let clip { nodes.enclose(in: clip, visible: viewport.visible) }
    if view.shownBorderWidth > 0 { nodes.append(Node(.box(Box(of: view, color: .clear)))) }
    if let filters { nodes.enclose(in: filters, visible: filtered.visible) }
    if roundsLast { nodes.enclose(in: Clip(contour), visible: casting.visible) }
    if let backdrop = try backdrop(of: view) {
      nodes.insert(Node(.backdrop(contour)), at: 0)
      effects.append(backdrop)
    }

    if nodes.isEmpty, effects.isEmpty { return nil }
    if let mask = view.mask {
      let stencil = try node(forMask: mask, of: view, through: outer)
      guard stencil != nil || view.maskMode.isInverted else { return nil }
      if stencil != nil { effects.append(Mask(stencil: stencil, mode: view.maskMode)) }
    }
    if view.alpha < 1 { effects.append(Opacity(alpha: view.alpha)) }
    return Node(nodes, effects: effects, visible: (filters == nil ? viewport : casting).visible)
  }

  /// A lone background is faded without a group.
  private static func box(of view: borrowing View, through viewport: Viewport) -> Node? {
    guard view.shownBorderWidth > 0 else {
      let color = view.backgroundColor.faded(by: view.alpha)
      return color.alpha > 0 ? Node(.box(Box(of: view, color: color))) : nil
    }
    let box = Node(.box(Box(of: view, color: view.backgroundColor)))
    if view.alpha >= 1 { return box }
    return Node([box], effects: [Opacity(alpha: view.alpha)], visible: viewport.visible)
  }

  private mutating func remembered(_ view: borrowing View, through viewport: Viewport) throws
    -> Node?
  {
    guard let memory else { return try compose(view, through: viewport) }
    if let known = memory.subtree(for: view, at: path, through: viewport) {
      warnings += known.warnings
      return known.node
    }
    let firstWarning = warnings.count
    let node = try compose(view, through: viewport)
    let subtree = SubtreeMemory.Subtree(
      view: copy view, viewport: viewport, node: node, warnings: Array(warnings[firstWarning...]))
    memory.keep(subtree, at: path)
    return node
  }

  private mutating func addSubviews(
    of view: borrowing View, to nodes: inout [Node], through viewport: Viewport
  ) throws {
    guard !view.subviews.isEmpty else { return }
    try budget.checkDeadline()
    let order = view.drawingOrder(touching: viewport.visible)
    guard !order.isEmpty else { return }
    let subviews = view.subviews
    let space = view.subviewSpace
    let level = path.steps.count
    var children: [Node] = []
    children.reserveCapacity(order.count)
    path.steps.append(0)
    let isStack = view.layout?.stack != nil
    defer { isInStack = false }
    for index in order {
      (path.steps[level], isInStack) = (index, isStack)
      if let node = try node(for: subviews[index], in: space, through: viewport) {
        children.append(node)
      }
    }
    path.steps.removeLast()
    // A long list is a group of its own, so that it is not copied when the view's other parts
    // change.
    if children.count <= 32 {
      nodes += children
    } else if let list = Node(children, effects: [], visible: .everything) {
      nodes.append(list)
    }
  }

  private mutating func node(
    forMask mask: View, of view: borrowing View, through viewport: Viewport
  ) throws -> Node? {
    path.steps.append(ViewPath.mask)
    defer { path.steps.removeLast() }
    return try node(for: mask, in: SubviewSpace(scroll: view.contentOffset), through: viewport)
  }
}

extension [Node] {
  fileprivate mutating func enclose(in effect: any Effect, visible: Rect) {
    self = Node(self, effects: [effect], visible: visible).map { [$0] } ?? []
  }
}

extension View {
  fileprivate var shownBorderWidth: Double { borderColor.alpha > 0 ? borderWidth : 0 }
}

extension Box {
  fileprivate init(of view: borrowing View, color: Color) {
    self.init(
      shape: view.roundedBounds, color: color, border: view.borderColor,
      borderWidth: view.shownBorderWidth)
  }
}

extension Fill {
  fileprivate init?(of view: borrowing View, in contour: Contour) {
    let gradient = view.gradient
    guard view.backgroundColor.alpha > 0 || gradient != nil else { return nil }
    self.init(
      contour: contour, color: view.backgroundColor, gradient: gradient, size: view.bounds.size)
  }
}
