import Hosting
import ViewTree

extension CALayer {
  private static let mostLayoutPasses = 100

  /// What a layer does to its sublayers in its own layout needs no further layout.
  package func sublayersDidChange() { if !isLayingOut { setNeedsLayout() } }

  /// Lays the tree out from the top down, and again for as long as that asks for more.
  package func layOutUntilSettled() {
    for _ in 0..<Self.mostLayoutPasses where !layOutOnce() { return }
    Host.report(
      "layout still asks for layout after \(Self.mostLayoutPasses) passes, and is left as it is")
  }

  /// Gives false if no layer needed it.
  private func layOutOnce() -> Bool {
    var (waiting, wasNeeded) = ([self], false)
    while let layer = waiting.popLast() {
      if layer.isLayoutDirty, !layer.isLayingOut {
        (layer.isLayoutDirty, layer.isLayingOut, wasNeeded) = (false, true, true)
        layer.layoutSublayers()
        layer.observers?.check()
        layer.isLayingOut = false
      }
      if let sublayers = layer.sublayers { waiting += sublayers.reversed() }
      if let mask = layer.mask { waiting.append(mask) }
    }
    return wasNeeded
  }

  /// Keeps what `draw(in:)` paints as a recording, which is sharp at any scale.
  package func record() {
    guard !bounds.isEmpty else { return contents = Recording() }
    let context = CGContext(recordingIn: bounds.value, scale: contentsScale)
    delegate?.layerWillDraw(self)
    draw(in: context)
    let recording = context.recording
    if !recording.items.isEmpty || owner == nil || contents is Recording { contents = recording }
  }

  /// What the layer has drawn, and whether any of it has a blend mode.
  package var recorded: (items: [Shape], assets: [String: Data], blends: Bool)? {
    (contents as? Recording).map { ($0.items, $0.assets, $0.blends) }
  }

  /// Makes a layer of a class that is known only as a value. A `required` initializer would do that
  /// too, but no subclass could then write `override init()`. A convenience initializer is a static
  /// function of its class, so the two names below are one function.
  @_silgen_name("viewraster_make_layer")
  package static func make() -> CALayer
}

extension CALayer {
  @_silgen_name("viewraster_make_layer")
  package convenience init(ofOwnClass: Void) { self.init() }
}
