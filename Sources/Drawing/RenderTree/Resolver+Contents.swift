import Pixels
import Typesetting
import ViewTree

extension Resolver {
  /// Adds what lies between the background and the subviews: the image, the text and the drawing.
  mutating func addContents(
    of view: borrowing View, to nodes: inout [Node], through viewport: Viewport
  ) throws(RenderError) {
    guard view.hasDetails else { return }
    let bounds = Rect(size: view.bounds.size)
    let id = view.id
    if let image = view.image,
      let node = try node(for: image, in: bounds, id: id, through: viewport)
    {
      nodes.append(node)
    }
    if let text = view.text, let node = try node(for: text, in: bounds, id: id, through: viewport) {
      nodes.append(node)
    }
    if !view.drawing.isEmpty { nodes.append(Node(.shapes(Drawing(view.drawing, in: view.bounds)))) }
  }

  /// A colour that has been given no room on purpose, as in an empty progress bar, is no mistake.
  mutating func warnOfMissingSize(_ view: borrowing View) {
    let hasText = view.text?.runs.contains { !$0.text.isEmpty } ?? false
    let mode = view.image?.contentMode
    let fillsNothing = mode == .scaleAspectFill && view.bounds.size == .zero
    let hasImage =
      mode?.staysInBounds == true || fillsNothing || (mode != nil && view.clipsToBounds)
    let hasColor =
      (view.backgroundColor.alpha > 0 || view.gradient != nil) && view.hasGeometry && !view.hasSize
    guard hasText || hasImage || hasColor || !view.drawing.isEmpty,
      warnings.count < Diagnostic.warningLimit
    else { return }
    let message =
      "the view has content but no size, so it does not show; give it a frame, bounds or constraints"
    warnings.append(Diagnostic(message, at: path.place(id: view.id)))
  }

  private func node(
    for image: Image, in bounds: Rect, id: String?, through viewport: Viewport
  ) throws(RenderError) -> Node? {
    if image.contentMode.staysInBounds, !bounds.intersects(viewport.visible) { return nil }
    let pixels: Size
    do {
      pixels = try content.pixelSize(of: image.source)
    } catch {
      // Only its file can tell whether an image overflows into sight. One that has none does not.
      if error.kind == .asset, !bounds.intersects(viewport.visible) { return nil }
      throw error.located(at: path.place(of: "image", id: id))
    }
    let frame = image.contentMode.place(image.size(ofPixels: pixels), in: bounds.size)
    guard !frame.intersection(viewport.visible).isEmpty else { return nil }
    let style = ImageStyle(tint: image.tintColor, filter: image.magnificationFilter)
    let placed = PlacedImage(
      source: image.source, pixelSize: pixels, frame: frame, edges: frame, style: style, path: path,
      viewID: id)
    return Node(.image(placed))
  }

  private mutating func node(
    for text: Text, in bounds: Rect, id: String?, through viewport: Viewport
  ) throws(RenderError) -> Node? {
    // A line that is taller than its view is still drawn.
    let largestSize = text.runs.map { ($0.font ?? text.font).size }.max() ?? 0
    let overhang = 2 * largestSize + (text.stroke?.width ?? 0)
    guard !bounds.isEmpty, bounds.outset(by: overhang).intersects(viewport.visible) else {
      return nil
    }
    guard text.runs.contains(where: { !$0.text.isEmpty }) else { return nil }
    let marks: TextMarks
    do {
      marks = try content.marks(of: text, in: bounds.size, visible: viewport.visible)
    } catch {
      throw error.located(at: path.place(of: "text", id: id))
    }
    warnings += marks.warnings.map { Diagnostic($0, at: path.place(of: "text", id: id)) }
    // Other modes let marks and outlines reach a little past the bounds.
    let isCut = text.lineBreakMode == .byClipping && !bounds.contains(marks.extent)
    return Node(.glyphs(marks, clip: isCut ? bounds : nil))
  }
}
