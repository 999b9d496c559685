import ViewTree

/// Builds a text layer as labels, so that a change can give it other words.
struct TextBuilder {
  private let layer: Layer
  private let animator: Animator
  private var translation: Translation { animator.translation }

  /// Text without a box never wraps. This is the room that it has, in font sizes.
  private static let longestLine = 500.0

  init(of layer: Layer, animator: Animator) { (self.layer, self.animator) = (layer, animator) }

  func views(of data: TextData) throws(RenderError) -> [View] {
    for kind in data.unsupported { translation.warn("\(kind) is left out", in: layer) }
    let rate = translation.animation.rate
    var views: [View] = []
    for (index, document) in data.documents.enumerated() where document.size > 0 {
      var view = try label(for: document)
      if let fill = data.animators.compactMap(\.fill).last {
        let color = try animator.animate("textColor", of: &view, by: fill)
        view.text?.color = color
      }
      let from = index == 0 ? min(-1e6, document.frame) : document.frame
      let until = data.documents.dropFirst(index + 1).first?.frame
      guard until ?? .infinity > from else { continue }
      if data.documents.count > 1 {
        view.timing = View.Timing(
          beginTime: from / rate, duration: until.map { ($0 - from) / rate },
          timeOffset: from / rate)
      }
      views.append(view)
    }
    for own in data.animators { views = try animator.place(views, by: own.placement) }
    return views
  }

  /// The first baseline is a path, since a file states where that lies, whatever the font.
  private func label(for document: TextData.Document) throws(RenderError) -> View {
    try translation.count(views: 1)
    try translation.count(numbers: document.text.utf8.count)
    let entry = translation.animation.fonts[document.fontName]
    if let file = entry?.file { try translation.addFont(named: file) }
    var text = Text(document.text, font: Font(entry, for: document), color: document.fill ?? .clear)
    (text.alignment, text.numberOfLines, text.lineBreakMode) = (
      document.alignment, 0, .byWordWrapping
    )
    text.lineBreakStrategy = .none
    (text.minimumLineHeight, text.maximumLineHeight) = (
      max(0, document.lineHeight), max(0, document.lineHeight)
    )
    if document.tracking != 0 { text.kern = document.tracking * document.size / 1000 }
    if let color = document.stroke, document.strokeWidth > 0 {
      text.stroke = Text.Stroke(color: color, width: document.strokeWidth)
    }
    let ascent = (entry?.ascent ?? 75) / 100 * document.size
    let width = Self.longestLine * document.size
    let left =
      document.alignment == .center ? -width / 2 : document.alignment == .right ? -width : 0
    var view = View(
      frame: document.box ?? Rect(x: left, y: -ascent, width: width, height: document.size))
    let start = Point(x: 0, y: ascent - document.baselineShift)
    text.path = Path(segments: [.move(start), .line(start + Point(x: view.bounds.width, y: 0))])
    view.text = text
    return view
  }
}

extension Font {
  fileprivate init(_ entry: FontEntry?, for document: TextData.Document) {
    let style = (entry?.style ?? "").foldedName
    let named = Font.weightNames.filter { style.firstRange(of: $0.key.foldedName) != nil }
    let family = [entry?.family, document.fontName].compactMap { $0 }.first { !$0.isEmpty }
    self.init(
      family: family ?? "system", size: document.size,
      weight: named.max { $0.key.count < $1.key.count }?.value ?? .regular,
      isItalic: ["italic", "oblique"].contains { style.firstRange(of: $0) != nil })
  }
}
