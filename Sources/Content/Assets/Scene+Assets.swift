import Fetching
import FileAccess
import ViewTree

extension Scene {
  /// The files that drawing the scene is likely to need. Names may repeat.
  var shownAssets: [String] {
    var names = fonts
    visitDetailedViews(includingHidden: false) { view in
      if let image = view.image, !image.isSet { names.append(image.file) }
      names += view.otherAssets
    }
    return names
  }

  /// The paths of the scene's own file and of all that it names, whether or not they show.
  package var inputFiles: [String] {
    var names = fonts
    visitDetailedViews(includingHidden: true) { view in
      names += [view.image?.file, view.image?.placeholder].compactMap { $0 } + view.otherAssets
    }
    let local = Set(
      names.filter { !$0.isEmpty && !$0.isDataURI && !$0.isWebAddress }.map(\.verbatim))
    let paths = local.map { $0.wrappedValue.path(from: source.directory) }
    let inSets = paths.filter { $0.hasSuffix(".imageset") }.flatMap { set in
      Folder.names(in: set).map { set + "/" + $0 }
    }
    return paths + inSets + [source.path].compactMap { $0 } + (source.sets?.filesRead ?? [])
  }

  /// Whether any image has a placeholder.
  package var hasPlaceholder: Bool {
    var isFound = false
    visitDetailedViews(includingHidden: false) { isFound = isFound || $0.image?.placeholder != nil }
    return isFound
  }

  /// It does not recurse, since the caller's stack may be too small for a deep tree.
  private func visitDetailedViews(includingHidden: Bool, _ visit: (View) -> Void) {
    var lists = [[root]][...]
    while let views = lists.popFirst() {
      for index in views.indices where includingHidden || !views[index].isHidden {
        if !views[index].subviews.isEmpty { lists.append(views[index].subviews) }
        guard views[index].hasDetails else { continue }
        visit(views[index])
        if let mask = views[index].mask { lists.append([mask]) }
      }
    }
  }
}

extension View {
  /// The images in its text, and the tables of its filters.
  fileprivate var otherAssets: [String] {
    (text?.runs ?? []).compactMap(\.image) + (filters + backdropFilters).compactMap(\.lookUp?.file)
  }
}
