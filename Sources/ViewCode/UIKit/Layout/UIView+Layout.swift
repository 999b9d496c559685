import ViewLayout
import ViewTree

/// A view's part in Auto Layout.
struct LayoutState {
  var constraints: [NSLayoutConstraint] = []
  var guides: [UILayoutGuide] = []
  /// Horizontal, and then vertical.
  var hugging: [UILayoutPriority] = [.defaultLow, .defaultLow],
    resistance: [UILayoutPriority] = [.defaultHigh, .defaultHigh]
  var isArranged = false
  var customSpacing = UIStackView.spacingUseDefault
  var margins: UIEdgeInsets?
  var hasDirectionalMargins = false
  /// The insets at the last layout.
  var knownSafeArea = UIEdgeInsets.zero, knownMargins: UIEdgeInsets?

  var needsUpdate = true, holdsViewsToUpdate = true, needsSolving = true
  /// The view whose constraints were last solved together with its own.
  weak var solver: UIView?
  /// What the solver found. The superview applies it in its own layout, as in UIKit.
  var box: Rect?
  var isPending = false, isAmbiguous = false
  var contentSize: Size?
  /// The width that the solver is asking about.
  var askedWidth: Double?
}

extension UIView {
  /// The outermost view whose constraints are tied up with this one's.
  private var solvingRoot: UIView {
    var root = self
    while let outer = root.translatesAutoresizingMaskIntoConstraints
      ? root.autoLayout.solver : root.superview,
      outer !== root,
      !root.translatesAutoresizingMaskIntoConstraints || root.isDescendant(of: outer)
    {
      root = outer
    }
    return root
  }

  func setNeedsSolving() {
    let root = solvingRoot
    root.autoLayout.needsSolving = true
    root.layer.sublayersDidChange()
  }

  /// The view has another superview, or is placed in another way.
  func placementDidChange() {
    autoLayout.box = nil
    if autoLayout.holdsViewsToUpdate { superview?.markAsHoldingViewsToUpdate() }
    setNeedsLayout()
    setNeedsSolving()
  }

  func layOutNow() {
    let root = solvingRoot
    root.solveIfNeeded()
    for outer in Array(lineage.dropFirst().prefix { $0 !== root.superview }).reversed() {
      outer.applySolution()
    }
    layer.layoutIfNeeded()
  }

  func runLayoutPass() {
    noteInsets()
    tree.controller?.willLayOut()
    solveIfNeeded()
    layoutSubviews()
    // An override need not call `super`, and may have changed constraints.
    if solveIfNeeded() || hasUnappliedSolution { applySolution() }
    tree.controller?.viewDidLayoutSubviews()
    if solveIfNeeded() { applySolution() }
    if window != nil { tree.controller?.endAppearanceTransition() }
  }

  private var hasUnappliedSolution: Bool { subviews.contains { $0.autoLayout.isPending } }

  @discardableResult private func solveIfNeeded() -> Bool {
    updateMarkedConstraints()
    guard autoLayout.needsSolving, solvingRoot === self else { return false }
    autoLayout.needsSolving = false
    let isFitted = superview == nil && !translatesAutoresizingMaskIntoConstraints
    guard
      isFitted || !constraints.isEmpty
        || subviews.contains(where: { !$0.translatesAutoresizingMaskIntoConstraints })
    else { return false }
    LayoutProblem(under: self).solve(fittingRoot: isFitted)
    return true
  }

  func applySolution() {
    for subview in subviews {
      subview.autoLayout.isPending = false
      if let box = subview.autoLayout.box, box != subview.untransformedFrame {
        subview.untransformedFrame = box
      }
    }
    didApplySolution()
  }

  /// Layout leaves the transform out, and moves a view by its centre and its bounds.
  var untransformedFrame: Rect {
    get {
      let (size, anchor) = (layer.bounds.size.value, layer.anchorPoint.value)
      return Rect(
        origin: layer.position.value - Point(x: anchor.x * size.width, y: anchor.y * size.height),
        size: size)
    }
    set {
      let anchor = layer.anchorPoint.value
      center = CGPoint(
        newValue.origin + Point(x: anchor.x * newValue.width, y: anchor.y * newValue.height))
      bounds = CGRect(origin: bounds.origin, size: CGSize(newValue.size))
    }
  }

  // MARK: Updating constraints

  func markForUpdate() {
    autoLayout.needsUpdate = true
    markAsHoldingViewsToUpdate()
    solvingRoot.layer.sublayersDidChange()
  }

  private func markAsHoldingViewsToUpdate() {
    for view in lineage { view.autoLayout.holdsViewsToUpdate = true }
  }

  /// Inner views come first.
  func updateMarkedConstraints() {
    guard autoLayout.holdsViewsToUpdate else { return }
    autoLayout.holdsViewsToUpdate = false
    for subview in subviews { subview.updateMarkedConstraints() }
    guard autoLayout.needsUpdate else { return }
    autoLayout.needsUpdate = false
    if let controller = tree.controller {
      controller.updateViewConstraints()
    } else {
      updateConstraints()
    }
  }

  /// A view that leaves its superview ends the constraints between what it holds and the rest.
  func dropConstraintsToOutside() {
    for outer in lineage.dropFirst() {
      outer.removeConstraints(
        outer.constraints.filter { $0.views.contains { $0.isDescendant(of: self) } })
    }
    if !translatesAutoresizingMaskIntoConstraints { superview?.setNeedsSolving() }
  }
}

extension UIView: @preconcurrency LayerOwner {
  package func layerDidChangeBounds(from old: CGRect) {
    let size = layer.bounds.size
    if old.size != size {
      if autoresizesSubviews { autoresizeSubviews(from: old.size.value, to: size.value) }
      if translatesAutoresizingMaskIntoConstraints
        || (superview == nil && autoLayout.box?.size != size.value)
      {
        setNeedsSolving()
      }
    }
    setNeedsDisplay()
    didChangeBounds(from: old)
  }

  package func layerDidChange(
    _ key: String, from old: @autoclosure () -> Any, to new: @autoclosure () -> Any
  ) {
    ViewAnimation.current?.add(key, of: layer, from: old(), to: new())
  }

  package func layerDidMove() {
    if translatesAutoresizingMaskIntoConstraints, autoLayout.solver != nil,
      autoLayout.solver !== self
    {
      setNeedsSolving()
    }
    if autoLayout.knownSafeArea != .zero || superview?.autoLayout.knownSafeArea ?? .zero != .zero {
      setNeedsLayout()
    }
  }

  private func autoresizeSubviews(from old: Size, to new: Size) {
    for subview in subviews
    where subview.translatesAutoresizingMaskIntoConstraints && !subview.autoresizingMask.isEmpty {
      let mask = ViewTree.AutoresizingMask(rawValue: UInt8(subview.autoresizingMask.rawValue & 63))
      let box = mask.resized(subview.untransformedFrame, from: old, to: new)
      if subview.transform.isIdentity {
        subview.frame = CGRect(box)
      } else {
        subview.untransformedFrame = box
      }
    }
  }
}
