import Pixels
import Typesetting
import ViewTree

extension Resolver {
  /// Adds what lies between the background and the subviews: the image, the text and the shapes.
  mutating func addContents(
    of view: borrowing View, to nodes: inout [Node], through viewport: Viewport
  ) throws {
    guard view.hasDetails else { return }
    let bounds = Rect(size: view.bounds.size)
    let id = view.id
    if let image = view.image,
      let node = try node(for: image, in: bounds, id: id, through: viewport)
    {
      nodes.append(node)
    }
    if let text = view.text {
      do {
        nodes += try self.nodes(for: text, in: bounds, id: id, through: viewport)
      } catch {
        throw error.located(at: path.place(of: "text", id: id))
      }
    }
    if !view.drawing.isEmpty, let node = try node(forDrawingOf: view, through: viewport) {
      nodes.append(node)
    }
    if let shape = view.shape {
      nodes.append(Node(.shapes(Drawing(try parts(of: shape), in: view.bounds, isCut: false))))
    }
  }

  /// A colour that has been given no room on purpose, as in an empty progress bar, is no mistake.
  mutating func warnOfMissingSize(_ view: borrowing View) {
    let hasText = view.text?.hasContent ?? false
    let mode = view.image?.contentMode
    let fillsNothing = mode == .scaleAspectFill && view.bounds.size == .zero
    let hasImage =
      mode?.staysInBounds == true || fillsNothing || (mode != nil && view.clipsToBounds)
    let hasColor =
      (view.backgroundColor.alpha > 0 || view.gradient != nil) && view.hasGeometry && !view.hasSize
    guard hasText || hasImage || hasColor || (!view.drawing.isEmpty && !continuesDrawing(view)),
      sizeWarningCount < Diagnostic.warningLimit
    else { return }
    sizeWarningCount += 1
    let message =
      isInStack && (hasText || hasImage) && view.layout?.isArranged != false
      ? "its stack has no room for the view, which is squeezed to nothing; make room, or let the stack wrap"
      : "the view has content but no size, so it does not show; give it a frame, bounds or constraints"
    warnings.append(Diagnostic(message, at: path.place(id: view.id)))
  }

  private mutating func node(
    for image: Image, in bounds: Rect, id: String?, through viewport: Viewport
  ) throws -> Node? {
    if image.contentMode.staysInBounds, !bounds.intersects(viewport.visible) { return nil }
    let (source, file, lack): (String, ImageFacts, String?)
    do {
      (source, file, lack) = try content.open(image)
    } catch {
      // Only its file can tell whether an image overflows into sight. One that has none does not.
      if error.isMissingAsset, !bounds.intersects(viewport.visible) { return nil }
      throw error.located(at: path.place(of: image.key, id: id))
    }
    let frame = image.contentMode.place(image.size(ofPixels: file.size), in: bounds.size)
    guard !frame.intersection(viewport.visible).isEmpty else { return nil }
    if let lack {
      let place = path.place(of: image.key, id: id)
      warnings.append(
        Diagnostic(lack + "; the placeholder is drawn", at: place, topic: .placeholder))
    }
    if file.isTree {
      return try node(
        forTree: source, as: image, sized: file.size, in: frame, id: id, through: viewport)
    }
    let style = ImageStyle(tint: image.tintColor, filter: image.magnificationFilter)
    let part = image.part(ofPixels: file.size)
    let slices = ImageSlices(of: image, showing: part, in: frame)
    let isWhole = image.contentsRect == .unit
    let placed = PlacedImage(
      source: source, file: file,
      frame: isWhole ? frame : Affine(from: part, to: frame).apply(to: Rect(size: file.size)),
      edges: frame, crop: isWhole && slices == nil ? nil : part, slices: slices, style: style,
      cue: lack == nil ? image.cue : nil, isCarried: image.isCarried, path: path, viewID: id)
    return Node(.image(placed))
  }

  /// Its views are resolved as any are, so it is sharp at any scale.
  private mutating func node(
    forTree source: String, as image: Image, sized size: Size, in frame: Rect, id: String?,
    through viewport: Viewport
  ) throws -> Node? {
    let place = path.place(of: image.key, id: id)
    let tree: ImageTree
    do {
      tree = try content.tree(ofImage: source, at: image.cue?.time ?? 0)
    } catch {
      throw error.located(at: place)
    }
    warnings += tree.warnings.map { Diagnostic($0, at: place) }
    let part = image.part(ofPixels: size)
    var window = View(subviews: [tree.root])
    (window.bounds, window.anchorPoint, window.center) = (part, .zero, frame.origin)
    window.transform = .scale(frame.width / part.width, frame.height / part.height)
    window.clipsToBounds = image.contentsRect != .unit
    if let tint = image.tintColor {
      let rows: [Double] = [tint.red, tint.green, tint.blue].flatMap { [0.0, 0, 0, 0, $0] }
      window.filters = [.colorMatrix(rows + [0, 0, 0, tint.alpha, 0])]
    }
    let outer = content
    content = tree.content
    path.steps.append(ViewPath.image)
    defer {
      content = outer
      path.steps.removeLast()
    }
    guard let node = try node(for: window, through: viewport) else { return nil }
    // Its blend modes meet nothing but its own layers.
    let isolation = node.group?.meetsBackdrop == true ? [Opacity(alpha: 1)] : []
    return Node([node], effects: isolation, visible: viewport.visible)
  }

  /// The glyphs, and the images among them.
  private mutating func nodes(
    for text: Text, in bounds: Rect, id: String?, through viewport: Viewport
  ) throws(RenderError) -> [Node] {
    guard !bounds.isEmpty, text.hasContent, text.reach(from: bounds).intersects(viewport.visible)
    else { return [] }
    let near = viewport.visible.outset(by: text.shadowReach).intersection(.everything)
    let marks = try content.marks(of: text, in: bounds.size, visible: near)
    warnings += marks.warnings.map { Diagnostic($0, at: path.place(of: "text", id: id)) }
    if marks.isTruncated {
      warnings.append(Diagnostic("the text is cut", at: path.place(id: id), topic: .cutText))
    }
    // Other modes let marks and outlines reach a little past the bounds.
    let cuts = text.lineBreakMode == .byClipping
    let box = cuts && !bounds.contains(marks.extent) ? bounds : nil
    var glyphs = [Node(.glyphs(marks, clip: box))]
    if !text.shadows.isEmpty {
      try budget.spend(3000 * Double(text.shadows.count), on: .painting)
      let letters = Node(.glyphs(marks.layers.letters, clip: box))
      let shadows = text.shadows.reversed().compactMap {
        Node([letters], effects: [CastShadow(alone: $0)], visible: near)
      }
      glyphs = [Node(.glyphs(marks.layers.backgrounds, clip: box))] + shadows + [letters]
    }
    guard !marks.attachments.isEmpty else { return glyphs }

    var images: [Node] = []
    for (source, frame, place) in marks.attachments {
      guard let inside = viewport.entering(.affine(place)) else { continue }
      let image = PlacedImage(
        source: source, file: try content.facts(ofImage: source), frame: frame, edges: frame,
        style: ImageStyle(), path: path, viewID: id)
      let node = Node(.image(image)).placed(.affine(place), through: inside, inside: viewport)
      if let node { images.append(node) }
    }
    let clip = cuts ? [Clip(Contour(shape: RoundedRect(bounds), isFixed: true))] : []
    return glyphs + [Node(images, effects: clip, visible: viewport.visible)].compactMap { $0 }
  }
}

extension Text {
  /// All that it may paint, before it is laid out. A line that is taller than its view is still
  /// drawn.
  fileprivate func reach(from bounds: Rect) -> Rect {
    let heights = runs.map { run in
      let image = run.image == nil ? 0 : run.size?.height ?? 1e9
      return max(2 * (run.font ?? font).size, image) + abs(run.baselineOffset)
    }
    let line = (heights.max() ?? 0) * max(1, lineHeightMultiple) + minimumLineHeight
    let margins = insets.numbers + (background?.padding.numbers ?? [])
    let overhang = line + shadowReach + (stroke?.width ?? 0) + (margins.map(abs).max() ?? 0)
    // Later lines on a path lie further and further from it.
    guard let path else { return bounds.outset(by: overhang) }
    return numberOfLines == 1 ? path.bounds.outset(by: overhang) : .everything
  }
}
