import ViewTree

/// What an import could not draw, gathered into one warning for each kind.
struct Omissions {
  enum Kind: String, CaseIterable {
    case customClass = "what these classes do in code is not drawn"
    case element = "these kinds of view are plain views of their size"
    case symbol = "these SF Symbols are plain views of about their size"
    case image =
      "these images are in no catalog and not beside the file, so they are plain views of their size"
    case color = "these colours are unknown, and left out"
    case attribute = "these runtime attributes are for code, and left out"
    case controller = "these controllers have no view in the file"
  }

  private var names: [Kind: Set<String>] = [:]

  mutating func add(_ kind: Kind, _ name: String) { names[kind, default: []].insert(name) }

  var warnings: [Diagnostic] {
    Kind.allCases.compactMap { kind in
      guard let all = names[kind]?.sorted() else { return nil }
      let rest = all.count > 12 ? " and \(all.count - 12) more" : ""
      return Diagnostic(
        "\(kind.rawValue): \(all.prefix(12).map(\.quoted).joined(separator: ", "))\(rest)")
    }
  }
}
