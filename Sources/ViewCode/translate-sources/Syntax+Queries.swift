import SwiftSyntax

extension SyntaxProtocol {
  /// Where its text lies, without the comments around it.
  var offsets: Range<Int> {
    positionAfterSkippingLeadingTrivia.utf8Offset..<endPositionBeforeTrailingTrivia.utf8Offset
  }

  var ancestors: some Sequence<Syntax> { sequence(first: Syntax(self), next: \.parent).dropFirst() }

  /// Its text on one line, without comments.
  var line: String {
    let all = tokens(viewMode: .sourceAccurate).map {
      ($0.leadingTrivia.isEmpty ? "" : " ") + $0.text + ($0.trailingTrivia.isEmpty ? "" : " ")
    }
    return all.joined().split(separator: " ").joined(separator: " ")
  }

  /// The type, protocol or extension of which it is a member.
  var container: (any DeclGroupSyntax)? {
    ancestors.first { $0.is(MemberBlockSyntax.self) || $0.is(CodeBlockItemSyntax.self) }?
      .as(MemberBlockSyntax.self)?.parent?.asProtocol((any DeclGroupSyntax).self)
  }

  /// Puts lines under the conditions of every `#if` around the node.
  func underItsConditions(_ lines: String) -> String {
    ancestors.compactMap { $0.as(IfConfigClauseSyntax.self) }.reduce(lines) { inner, clause in
      let heads =
        clause.parent?.as(IfConfigClauseListSyntax.self)?.filter { $0.position <= clause.position }
        ?? []
      let opening = heads.map {
        "\($0.poundKeyword.text) \($0.condition?.line.replacing("os(iOS)", with: "true") ?? "")"
      }
      return (opening + [inner, "#endif"]).joined(separator: "\n")
    }
  }
}

extension DeclGroupSyntax {
  /// The name by which its members can speak of it.
  var typeName: String {
    self.as(ExtensionDeclSyntax.self)?.extendedType.line ?? asProtocol((any NamedDeclSyntax).self)?
      .name.text ?? ""
  }

  /// The name with those of the types around it.
  var fullName: String { (container.map { $0.fullName + "." } ?? "") + typeName }

  var inheritedNames: [String] { inheritanceClause?.inheritedTypes.map(\.type.line) ?? [] }

  /// Adds to what it inherits.
  func inherit(_ name: String, in source: Source) {
    guard let inheritanceClause else {
      return source.insert(
        ": \(name) ", before: genericWhereClause.map(Syntax.init) ?? Syntax(memberBlock))
    }
    source.insert(", " + name, after: inheritanceClause)
  }
}

extension SyntaxProtocol {
  func attribute(_ names: String...) -> AttributeSyntax? {
    let all = Syntax(self).asProtocol((any WithAttributesSyntax).self)?.attributes.compactMap {
      $0.as(AttributeSyntax.self)
    }
    return all?.first { names.contains($0.attributeName.line) }
  }

  func modifier(_ names: String...) -> DeclModifierSyntax? {
    Syntax(self).asProtocol((any WithModifiersSyntax).self)?.modifiers.first {
      names.contains($0.name.text) && $0.detail == nil
    }
  }

  var access: String? {
    modifier("open", "public", "package", "internal", "fileprivate", "private")?.name.text
  }
}

extension DeclSyntaxProtocol {
  /// The name of a method or a property, without labels.
  var baseName: String? {
    self.as(FunctionDeclSyntax.self)?.name.bare
      ?? self.as(VariableDeclSyntax.self)?.bindings.first?.pattern.as(IdentifierPatternSyntax.self)?
      .identifier.bare
  }
}

extension FunctionDeclSyntax {
  var parameters: FunctionParameterListSyntax { signature.parameterClause.parameters }

  /// As in `move(_:to:)`.
  var fullName: String {
    name.bare + "(" + parameters.map { $0.firstName.bare + ":" }.joined() + ")"
  }
}

extension TokenSyntax {
  /// An identifier without its backticks.
  var bare: String { text.filter { $0 != "`" } }
}

extension MacroExpansionExprSyntax {
  /// The member that a `#selector` names, with its labels if they are written.
  var selectorName: String? {
    guard macroName.text == "selector", let argument = arguments.first?.expression else {
      return nil
    }
    let named = argument.as(SequenceExprSyntax.self)?.elements.first ?? argument
    return
      (named.as(MemberAccessExprSyntax.self)?.declName ?? named.as(DeclReferenceExprSyntax.self))?
      .line.filter { $0 != "`" }
  }
}
