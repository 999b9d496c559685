import ViewTree

@MainActor @preconcurrency public protocol UIScrollViewDelegate: AnyObject {
  func viewForZooming(in scrollView: UIScrollView) -> UIView?
  func scrollViewDidScroll(_ scrollView: UIScrollView)
  func scrollViewDidZoom(_ scrollView: UIScrollView)
}

// Each of them is optional.
extension UIScrollViewDelegate {
  public func viewForZooming(in scrollView: UIScrollView) -> UIView? { nil }
  public func scrollViewDidScroll(_ scrollView: UIScrollView) {}
  public func scrollViewDidZoom(_ scrollView: UIScrollView) {}
}

/// A scroll view at rest, so it has no indicators, and `animated` calls arrive at once.
open class UIScrollView: UIView {
  public enum ContentInsetAdjustmentBehavior: Int, Sendable {
    case automatic, scrollableAxes, never, always
  }

  open weak var delegate: (any UIScrollViewDelegate)?
  open var contentSize = CGSize.zero {
    didSet {
      followInsets()
      layer.observers?.check()
    }
  }
  open var contentInset = UIEdgeInsets.zero { didSet { followInsets() } }
  open var contentInsetAdjustmentBehavior = ContentInsetAdjustmentBehavior.automatic {
    didSet { followInsets() }
  }
  open var alwaysBounceVertical = false
  open var alwaysBounceHorizontal = false
  open var minimumZoomScale: CGFloat = 1
  open var maximumZoomScale: CGFloat = 1
  var touchSettings = ScrollTouchSettings()
  /// Whether a constraint ties something inside it to its frame, which must not scroll away.
  var holdsFloatingViews = false
  private var lastInset = UIEdgeInsets.zero

  override func didInitialize() { clipsToBounds = true }

  open var contentLayoutGuide: UILayoutGuide { guide(.content) }
  open var frameLayoutGuide: UILayoutGuide { guide(.frame) }

  open var contentOffset: CGPoint {
    get { bounds.origin }
    set { bounds.origin = newValue }
  }

  open var adjustedContentInset: UIEdgeInsets {
    let (safe, behavior) = (safeAreaInsets, contentInsetAdjustmentBehavior)
    guard behavior != .never else { return contentInset }
    let across: CGFloat =
      behavior == .always || alwaysBounceHorizontal || contentSize.width > bounds.width ? 1 : 0
    let down: CGFloat =
      behavior == .always || alwaysBounceVertical || contentSize.height > bounds.height ? 1 : 0
    let added = UIEdgeInsets(
      top: down * safe.top, left: across * safe.left, bottom: down * safe.bottom,
      right: across * safe.right)
    return UIEdgeInsets(contentInset.value.combined(with: added.value, by: +))
  }

  open func setContentOffset(_ offset: CGPoint, animated: Bool) { contentOffset = offset }

  open func scrollRectToVisible(_ rect: CGRect, animated: Bool) {
    let shown = bounds.inset(by: adjustedContentInset)
    let x = min(rect.minX - shown.minX, max(0, rect.maxX - shown.maxX))
    let y = min(rect.minY - shown.minY, max(0, rect.maxY - shown.maxY))
    scroll(within: CGPoint(x: contentOffset.x + x, y: contentOffset.y + y))
  }

  /// Zooming keeps the middle of what shows in its place, as far as the content reaches.
  open var zoomScale: CGFloat {
    get { delegate?.viewForZooming(in: self).map { hypot($0.transform.a, $0.transform.b) } ?? 1 }
    set {
      guard let view = delegate?.viewForZooming(in: self) else { return }
      zoom(
        view, to: newValue,
        around: view.convert(CGPoint(x: bounds.midX, y: bounds.midY), from: self))
    }
  }

  open func setZoomScale(_ scale: CGFloat, animated: Bool) { zoomScale = scale }

  /// The rectangle is in the coordinates of the view that zooms.
  open func zoom(to rect: CGRect, animated: Bool) {
    guard let view = delegate?.viewForZooming(in: self), !rect.isEmpty else { return }
    zoom(
      view, to: min(bounds.width / rect.width, bounds.height / rect.height),
      around: CGPoint(x: rect.midX, y: rect.midY))
  }

  private func zoom(_ view: UIView, to wanted: CGFloat, around point: CGPoint) {
    let scale = max(minimumZoomScale, min(wanted, maximumZoomScale))
    guard scale > 0 else { return }
    let corner = view.frame.origin
    view.transform = CGAffineTransform(scaleX: scale, y: scale)
    place(view, at: corner)
    contentSize = view.frame.size
    let middle = view.convert(point, to: self)
    scroll(within: CGPoint(x: middle.x - bounds.width / 2, y: middle.y - bounds.height / 2))
    delegate?.scrollViewDidZoom(self)
  }

  private func place(_ view: UIView, at corner: CGPoint) {
    view.center = CGPoint(view.center.value + corner.value - view.frame.origin.value)
  }

  private func scroll(within offset: CGPoint) {
    let inset = adjustedContentInset
    contentOffset = CGPoint(
      x: max(-inset.left, min(offset.x, contentSize.width + inset.right - bounds.width)),
      y: max(-inset.top, min(offset.y, contentSize.height + inset.bottom - bounds.height)))
  }

  /// A view that rests at an edge stays there when the inset changes.
  private func followInsets() {
    let (old, new) = (lastInset, adjustedContentInset)
    guard new != old else { return }
    lastInset = new
    contentOffset = CGPoint(
      x: contentOffset.x == -old.left ? -new.left : contentOffset.x,
      y: contentOffset.y == -old.top ? -new.top : contentOffset.y)
  }

  override func didChangeBounds(from old: CGRect) {
    guard old.origin != bounds.origin else { return }
    if holdsFloatingViews { setNeedsSolving() }
    delegate?.scrollViewDidScroll(self)
  }

  /// Constraints know nothing of the zoom.
  override func didApplySolution() {
    let zoomed = delegate?.viewForZooming(in: self)
    if let zoomed, let box = zoomed.autoLayout.box, !zoomed.transform.isIdentity {
      place(zoomed, at: CGPoint(box.origin))
    }
    if let size = autoLayout.contentSize { contentSize = CGSize(size * zoomScale) }
    followInsets()
  }
}
