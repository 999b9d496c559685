import Fetching
import FileAccess
import Lottie
import ViewTree

extension Scene {
  /// The files that drawing the scene is likely to need. Names may repeat.
  var shownAssets: [String] {
    var names = fonts
    root.visitFiles(
      includingHidden: false, image: { if !$0.isSet { names.append($0.file) } },
      other: { names.append($0) })
    return names
  }

  /// The paths of the scene's own file and of all that it names, whether or not they show.
  package var inputFiles: [String] {
    var names = Set((fonts + audio.map(\.file)).map(\.verbatim))
    func add(_ name: String) { names.insert(name.verbatim) }
    func add(_ image: Image) {
      add(image.file)
      if let placeholder = image.placeholder { add(placeholder) }
    }
    root.visitFiles(includingHidden: true, image: add, other: add)
    let paths = names.map(\.wrappedValue).filter {
      !$0.isEmpty && !$0.isDataURI && !$0.isWebAddress
    }
    .map { $0.path(from: source.directory) }
    let inSets = paths.filter { Image($0).isSet }.flatMap { set in
      Folder.names(in: set).map { set + "/" + $0 }
    }
    let inLotties = paths.filter { $0.fileExtension?.lowercased() == "json" }.flatMap { path in
      LottieFile.assetNames(ofFileAt: path).map { $0.path(from: path.directory) }
    }
    return paths + inSets + inLotties + [source.path].compactMap { $0 }
      + (source.sets?.filesRead ?? [])
  }

  package var hasPlaceholder: Bool {
    var isFound = false
    root.visitFiles(
      includingHidden: false, image: { isFound = isFound || $0.placeholder != nil }, other: { _ in }
    )
    return isFound
  }
}
