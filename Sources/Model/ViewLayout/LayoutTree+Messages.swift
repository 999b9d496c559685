import ViewTree

extension LayoutTree {
  func conflict(among origins: [LinearSystem.Origin]) -> RenderError {
    let lines = origins.map(description).distinct
    let heading =
      lines.count == 1
      ? "this constraint conflicts with the given frames and sizes:" : "these constraints conflict:"
    let owner = origins.lazy.compactMap {
      if case .written(_, let owner) = $0 { owner } else { nil }
    }.first
    return RenderError(
      .scene, ([heading] + lines).joined(separator: "\n  "),
      at: owner.map { place(of: $0, key: "constraints") })
  }

  func description(of origin: LinearSystem.Origin) -> String {
    switch origin {
    case .written(let text, _): text
    case .stack(let node): "(the stack of \(name(of: node)))"
    case .intrinsicSize(let node): "(the intrinsic size of \(name(of: node)), at priority 1000)"
    case .positiveSize(let node): "(the size of \(name(of: node)) cannot be negative)"
    }
  }

  func ambiguities(_ variables: [Int], in system: LinearSystem) -> [Diagnostic] {
    let open = variables.map { system.variables[$0] }.filter {
      !nodes[$0.node].isCollapsed && !nodes[$0.node].isGuide
    }
    return Dictionary(grouping: open, by: \.node).sorted { $0.key < $1.key }.prefix(1000).map {
      node, missing in
      let names = missing.map(\.name).joined(separator: ", ")
      return Diagnostic(
        "the layout is ambiguous: nothing settles its \(names); add constraints or a frame",
        at: place(of: node))
    }
  }

  private func name(of index: Int) -> String {
    nodes[index].id?.quoted ?? path(to: index).description
  }
}
