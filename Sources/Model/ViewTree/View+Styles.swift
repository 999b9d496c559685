/// The keys for an image or a text in a view that has none. They mean nothing until a change gives
/// it one, so `==` ignores them.
struct SpareStyles: Equatable, Sendable {
  @Boxed var image: Image?
  @Boxed var text: Text?

  static func == (a: SpareStyles, b: SpareStyles) -> Bool { true }
}

extension View {
  /// An empty `attributedText` is still a text.
  package mutating func setAsideStylesWithoutContent(keepsEmptyText: @autoclosure () -> Bool) {
    guard let storage = extras.storage else { return }
    let lacksImage = storage.values.$image.satisfies { $0.file.isEmpty && $0.placeholder == nil }
    let lacksText = storage.values.$text.satisfies { $0.runs.isEmpty }
    if lacksImage { spareStyles.image = image.take() }
    if lacksText, !keepsEmptyText() { spareStyles.text = text.take() }
  }

  /// The view in the scene format. How an image would be shown is kept for a change that brings
  /// one.
  var json: JSONValue {
    let written = Self.table.write(self)
    guard image == nil, let spare = spareStyles.image,
      case .object(var style) = Image.table.write(spare)
    else { return written }
    style["image"] = nil
    return written.adding(style)
  }

  /// Lends the view with the styles that were set aside.
  package mutating func withSpareStyles(_ body: (inout View) throws(RenderError) -> Void)
    throws(RenderError)
  {
    let hadText = text != nil
    if let spare = extras.storage?.values.spareStyles {
      image = image ?? spare.image
      text = text ?? spare.text
    }
    try body(&self)
    setAsideStylesWithoutContent(keepsEmptyText: hadText)
  }
}
