import SwiftSyntax

/// Without Objective-C, a member of an extension can neither override nor be overridden. This moves such
/// members into their class.
struct OverrideMover {
  private let survey: Survey
  private let sources: [Source]
  /// The file that another is written into, so that a moved member still sees its file's private names.
  private var hosts: [String: String] = [:]

  init(_ sources: [Source], survey: Survey) {
    (self.sources, self.survey) = (sources, survey)
    for source in sources { moveMembers(in: Syntax(source.tree), of: source) }
  }

  func host(of path: String) -> String { hosts[path].map(host) ?? path }

  private mutating func moveMembers(in node: Syntax, of source: Source) {
    guard
      node.is(FunctionDeclSyntax.self) || node.is(VariableDeclSyntax.self)
        || node.is(SubscriptDeclSyntax.self)
    else {
      guard !node.is(ExprSyntax.self), !node.is(ClassDeclSyntax.self) else { return }
      for child in node.children(viewMode: .sourceAccurate) { moveMembers(in: child, of: source) }
      return
    }
    guard let group = node.container?.as(ExtensionDeclSyntax.self),
      let member = node.asProtocol((any WithModifiersSyntax).self)
    else { return }
    let isDynamic =
      (node.attribute("objc", "IBAction", "IBInspectable") ?? group.attribute("objc")) != nil
    let isOverridden =
      member.access == "open"
      || survey.overridden.contains(node.as(DeclSyntax.self)?.baseName ?? "")
    let conforms = !group.inheritedNames.isEmpty && group.genericWhereClause == nil
    let overrides = member.modifier("override") != nil
    guard overrides || (isOverridden && (isDynamic || conforms)) else { return }
    let homes = (survey.classes[group.fullName] ?? []).compactMap { decl in
      sources.first { $0.tree.id == decl.root.id }.map { (decl, $0) }
    }
    guard !homes.isEmpty else {
      if overrides {
        source.refuse(
          node,
          "an override in an extension of \(group.fullName) cannot be translated, since the class is not of this target"
        )
      }
      return
    }
    if member.access == nil, let access = group.access {
      source.insert(
        access == "private" ? "fileprivate " : access + " ",
        before: member.modifiers.isEmpty ? member.introducer : Syntax(member.modifiers))
    }
    let lines = node.underItsConditions(source.cut(node))
    for (decl, home) in homes {
      home.insert(lines: lines, at: decl.memberBlock.rightBrace.offsets.lowerBound)
      if host(of: source.path) != host(of: home.path) {
        hosts[host(of: source.path)] = host(of: home.path)
      }
    }
  }
}

extension WithModifiersSyntax {
  /// The keyword after its modifiers.
  fileprivate var introducer: Syntax {
    children(viewMode: .sourceAccurate).first { $0.is(TokenSyntax.self) } ?? Syntax(self)
  }
}
