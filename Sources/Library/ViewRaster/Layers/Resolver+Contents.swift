import Pixels
import Typesetting

extension Resolver {
  /// Settles what lies between the background and the subviews, and gives the extent of the image, text and drawing.
  mutating func addContents(of view: borrowing View, to details: Layer.Details, through viewport: Viewport) throws
    -> Rect
  {
    let (bounds, id) = (Rect(size: view.bounds.size), view.id)
    details.backdropBlur = view.backdropBlur
    details.gradient = view.gradient.map { ($0, bounds) }
    var extent = Rect.zero
    if let image = view.image {
      details.image = try place(image, in: bounds, id: id, through: viewport)
      extent = details.image?.edges ?? .zero
    }
    if let text = view.text, let marks = try layOut(text, in: bounds, id: id, through: viewport) {
      // Other modes let marks and outlines reach a little past the bounds.
      let clip = text.lineBreakMode == .byClipping && !bounds.contains(marks.extent) ? bounds : nil
      details.text = (marks, clip)
      extent = extent.union(clip ?? marks.extent)
    }
    if !view.drawing.isEmpty {
      let shapes = view.drawing.map { (shape: $0, extent: $0.extent) }
      let drawn = shapes.reduce(Rect.zero) { $0.union($1.extent) }.offset(by: -view.contentOffset)
      details.drawing = PlacedDrawing(
        shapes: shapes, scroll: view.contentOffset, clip: bounds.contains(drawn) ? nil : bounds)
      extent = extent.union(drawn.intersection(bounds))
    }
    return extent
  }

  private mutating func place(_ image: Image, in bounds: Rect, id: String?, through viewport: Viewport) throws
    -> PlacedImage?
  {
    if image.contentMode.staysInBounds, !bounds.intersects(viewport.visible) { return nil }
    let pixels: Size
    do {
      pixels = try assets.pixelSize(of: image.source)
    } catch {
      throw error.located(at: path.place(of: "image", id: id))
    }
    let frame = image.contentMode.place(
      Size(width: pixels.width / image.scale, height: pixels.height / image.scale), in: bounds.size)
    let shown = frame.intersection(viewport.visible)
    guard !shown.isEmpty else { return nil }

    let stretch = viewport.stretch(in: shown)
    let scale = max(stretch.width * frame.width / pixels.width, stretch.height * frame.height / pixels.height)
    let part = Affine(from: frame, to: Rect(size: pixels)).apply(to: shown)
    let index = needsBySource[image.source] ?? needs.count
    if index == needs.count {
      needsBySource[image.source] = index
      needs.append(
        AssetStore.Need(source: image.source, place: path.place(of: "image", id: id), part: part, scale: scale))
    }
    (needs[index].part, needs[index].scale) = (needs[index].part.union(part), max(needs[index].scale, scale))
    return PlacedImage(
      index: index, frame: frame, edges: viewport.overlappingClip(frame),
      style: ImageStyle(tint: image.tintColor, filter: image.magnificationFilter))
  }

  private mutating func layOut(_ text: Text, in bounds: Rect, id: String?, through viewport: Viewport) throws
    -> TextMarks?
  {
    // A line that is taller than its view is still drawn.
    let overhang = 2 * (text.runs.map { ($0.font ?? text.font).size }.max() ?? 0) + (text.stroke?.width ?? 0)
    guard !bounds.isEmpty, bounds.outset(by: overhang).intersects(viewport.visible),
      text.runs.contains(where: { !$0.text.isEmpty })
    else { return nil }
    do {
      let (marks, messages) = try assets.typesetter().layOut(text, in: bounds.size, visible: viewport.visible)
      warnings += messages.map { Diagnostic($0, at: path.place(of: "text", id: id)) }
      return marks
    } catch {
      throw error.located(at: path.place(of: "text", id: id))
    }
  }
}
