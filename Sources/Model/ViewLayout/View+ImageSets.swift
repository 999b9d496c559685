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
    if mask != nil {
      let inner = ViewPath(steps: path.steps + [ViewPath.mask])
      try mask?.chooseImages(from: content, appearance: appearance, scale: scale, at: inner)
    }
    for index in subviews.indices {
      let inner = ViewPath(steps: path.steps + [index])
      try subviews[index].chooseImages(
        from: content, appearance: appearance, scale: scale, at: inner)
    }
  }
}
