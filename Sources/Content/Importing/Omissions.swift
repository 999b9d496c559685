import ViewTree

/// What an import could not draw, gathered into one warning for each kind.
struct Omissions {
  enum Kind: String, CaseIterable {
    case customClass = "what these classes do in code is not drawn"
    case element = "these kinds of view are plain views of their size"
    case setting = "these settings are not drawn"
    case symbol = "these SF Symbols have no likeness, so they are plain views of about their size"
    case image =
      "these images are in no catalog and not beside the file, so they are plain views of their size"
    case color = "these colours are unknown, and left out"
    case attribute = "these runtime attributes are for code, and left out"
    case controller = "these controllers have no view in the file"

    /// No file could hold what is missing, so nothing is wrong with this one.
    var isForCode: Bool { [.customClass, .attribute, .controller].contains(self) }
  }

  private var names: [Kind: Set<String>] = [:]

  mutating func add(_ kind: Kind, _ name: String) { names[kind, default: []].insert(name) }

  var warnings: [Diagnostic] {
    Kind.allCases.compactMap { kind in
      guard let all = names[kind]?.sorted() else { return nil }
      let rest = all.count > 12 ? " and \(all.count - 12) more" : ""
      return Diagnostic(
        "\(kind.rawValue): \(all.prefix(12).map(\.quoted).joined(separator: ", "))\(rest)",
        topic: kind.isForCode ? .code : nil)
    }
  }
}
