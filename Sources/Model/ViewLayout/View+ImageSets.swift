import ViewTree

extension View {
  /// Replaces each image set in the tree by one of its files.
  mutating func chooseImages(
    from content: some ContentMeasuring, appearance outer: Appearance, scale: Double,
    at path: ViewPath = ViewPath()
  ) throws(RenderError) {
    let appearance = overrideUserInterfaceStyle ?? outer
    if let set = image, set.isSet {
      do {
        image = try content.variant(ofSet: set, appearance: appearance, scale: scale)
      } catch {
        throw error.located(at: path.place(of: "image", id: id))
      }
    }
    for step in innerSteps {
      let inner = ViewPath(steps: path.steps + [step])
      try change(at: step) { view throws(RenderError) in
        try view.chooseImages(from: content, appearance: appearance, scale: scale, at: inner)
      }
    }
  }
}
