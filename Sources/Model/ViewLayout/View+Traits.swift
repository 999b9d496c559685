import ViewTree

extension View {
  /// Gives the tree the files that its sets and symbols have for some traits, and its texts their
  /// sizes, sides and language.
  mutating func follow(
    _ outer: Traits, with content: some ContentMeasuring, at path: ViewPath = ViewPath()
  ) throws(RenderError) {
    var traits = outer
    traits.appearance = overrideUserInterfaceStyle ?? outer.appearance
    var own = traits
    own.direction = layout?.layoutDirection ?? traits.direction
    if own.changeText { text?.follow(own) }
    if let named = image, named.followsTraits {
      do {
        let variant = try content.variant(of: named, for: own)
        image = variant.image
        if variant.isMirrored, subviews.isEmpty {
          transform = Transform.scale(-1, 1).then(transform)
        }
      } catch {
        throw error.located(at: path.place(of: "image", id: id))
      }
    }
    for step in innerSteps {
      let inner = ViewPath(steps: path.steps + [step])
      try change(at: step) { view throws(RenderError) in
        try view.follow(traits, with: content, at: inner)
      }
    }
  }
}

extension Traits {
  var changeText: Bool { contentSize != .large || direction == .rightToLeft || locale != nil }
}

extension Text {
  fileprivate mutating func follow(_ traits: Traits) {
    font = font.scaled(for: traits.contentSize)
    for index in runs.indices {
      runs[index].font = runs[index].font?.scaled(for: traits.contentSize)
    }
    // A label's natural side is the interface's, whatever its script.
    if alignment == .natural, traits.direction == .rightToLeft { alignment = .right }
    language = language ?? traits.locale?.replacing("_", with: "-")
  }
}
