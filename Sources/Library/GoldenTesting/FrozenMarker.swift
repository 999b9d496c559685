import FileAccess

/// The file named `FROZEN` that forbids recording a path, if one lies in its folder or in any
/// above.
func frozenMarker(of path: String) -> String? {
  // The folder may not be there yet, and may be reached through a link.
  (path.directory.eventualRealPath + "/.").enclosingFolders.map { $0 + "/FROZEN" }.first {
    $0.realPath != nil
  }
}
