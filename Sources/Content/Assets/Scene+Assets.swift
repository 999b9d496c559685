import ViewTree

extension Scene {
  /// The files that drawing the scene is likely to need. Names may repeat.
  var shownAssets: [String] {
    var names = fonts
    root.visitShown { view in
      let filters = view.filters + view.backdropFilters
      names += [view.image].compactMap { $0?.isSet == true ? nil : $0?.file }
      names += (view.text?.runs ?? []).compactMap(\.image) + filters.compactMap(\.lut?.file)
    }
    return names
  }

  /// Whether any image has a placeholder.
  package var hasPlaceholder: Bool {
    var isFound = false
    root.visitShown { isFound = isFound || $0.image?.placeholder != nil }
    return isFound
  }
}

extension View {
  fileprivate func visitShown(_ visit: (View) -> Void) {
    guard !isHidden else { return }
    visit(self)
    mask?.visitShown(visit)
    for subview in subviews { subview.visitShown(visit) }
  }
}
