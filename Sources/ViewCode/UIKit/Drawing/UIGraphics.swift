import Hosting

/// The thread's contexts, the current one last. Nil stands for one that could not be made.
private let contexts = ThreadLocal<[CGContext?]>()

public func UIGraphicsGetCurrentContext() -> CGContext? { contexts.value?.last ?? nil }
public func UIGraphicsPushContext(_ context: CGContext) {
  contexts.value = (contexts.value ?? []) + [context]
}
public func UIGraphicsPopContext() { contexts.value = contexts.value?.dropLast() }

public func UIGraphicsBeginImageContext(_ size: CGSize) {
  UIGraphicsBeginImageContextWithOptions(size, false, 1)
}
public func UIGraphicsEndImageContext() { UIGraphicsPopContext() }

/// A scale of 0 is the screen's.
public func UIGraphicsBeginImageContextWithOptions(_ size: CGSize, _ opaque: Bool, _ scale: CGFloat)
{
  let context = CGContext(
    bounds: CGRect(origin: .zero, size: size), scale: scale > 0 ? scale.native : Host.scale,
    isOpaque: opaque)
  contexts.value = (contexts.value ?? []) + [context]
}

public func UIGraphicsGetImageFromCurrentImageContext() -> UIImage? {
  UIGraphicsGetCurrentContext()?.currentImage
}

public func UIRectClip(_ rect: CGRect) { UIGraphicsGetCurrentContext()?.clip(to: rect) }
public func UIRectFill(_ rect: CGRect) { UIRectFillUsingBlendMode(rect, .copy) }
public func UIRectFrame(_ rect: CGRect) {
  UIGraphicsGetCurrentContext()?.frame(rect, blendMode: .copy)
}
public func UIRectFillUsingBlendMode(_ rect: CGRect, _ blendMode: CGBlendMode) {
  UIGraphicsGetCurrentContext()?.fill([rect], blendMode: blendMode)
}

extension CGContext {
  var currentImage: UIImage? {
    makeImage().map { UIImage(cgImage: $0, scale: scale, orientation: .up) }
  }

  /// Two rectangles leave a ring. Copying an opaque colour is the same as painting it, and slower.
  func fill(_ rects: [CGRect], blendMode: CGBlendMode) {
    saveGState()
    setBlendMode(blendMode == .copy && fillColor.alpha == 1 ? .normal : blendMode)
    beginPath()
    addRects(rects)
    fillPath(using: .evenOdd)
    restoreGState()
  }

  /// A line of one point inside the rectangle, in the fill colour.
  fileprivate func frame(_ rect: CGRect, blendMode: CGBlendMode) {
    fill([rect, rect.insetBy(dx: 1, dy: 1)], blendMode: blendMode)
  }
}
