import Pixels
import ViewTree

/// Lays a group on what was painted before it by a blend mode.
struct Blend: Effect {
  let mode: View.BlendMode
  /// Where the mode acts, for one that would otherwise change all that the group does not paint.
  var stencil: Node?

  var isolates: Bool { true }
  var meetsBackdrop: Bool { true }

  func matches(_ other: any Effect) -> Bool { (other as? Blend)?.mode == mode }

  func extent(around input: Rect) -> Rect { stencil?.frame ?? input }

  func finish(_ layer: inout Layer, stencil: Bitmap?) {
    layer.blendMode = mode
    layer.coverage = stencil
  }
}

extension Resolver {
  /// The blend lies outside the view's placement, so that it meets the backdrop pixel for pixel
  /// also under perspective.
  mutating func blendedNode(for view: View, in space: SubviewSpace, through viewport: Viewport)
    throws -> Node?
  {
    var source = view
    source.blendMode = .normal
    // Some modes magnify the rounding of a translucent pixel's colour, so opacity is applied last.
    var alpha = view.alpha
    source.alpha = 1
    if view.subviews.isEmpty, !view.hasDetails, view.borderWidth == 0 {
      alpha *= view.backgroundColor.alpha
      source.backgroundColor.alpha = 1
    }
    var blend = Blend(mode: view.blendMode)
    if view.blendMode.isUnbounded {
      blend.stencil = try node(for: view.opaqueBounds, in: space, through: viewport)
    }
    let children = try node(for: source, in: space, through: viewport).map { [$0] } ?? []
    return Node(children, effects: [Opacity(alpha: alpha), blend], visible: viewport.visible)
  }
}

extension View {
  /// A black rectangle in the view's place.
  fileprivate var opaqueBounds: View {
    var box = View(backgroundColor: .black)
    box.bounds = bounds
    box.center = center
    box.anchorPoint = anchorPoint
    box.transform = transform
    box.zPosition = zPosition
    box.isDoubleSided = isDoubleSided
    return box
  }
}
