import SwiftSyntax

// An optional requirement becomes one that throws, with a default that does. A conformer's own method
// still meets it, and `try?` gives a caller the nil of a missing one.
extension Translator {
  /// How the optional methods of UIKit's own protocols start.
  private static let delegatePrefixes = [
    "scrollView", "viewForZooming", "textField", "textView", "gestureRecognizer", "animationDid",
  ]

  /// The default looks the method up, since a subclass of the conformer may have it.
  func translateRequirement(_ node: FunctionDeclSyntax) {
    let names = node.parameters.indices.enumerated().map { index, _ in "argument\(index)" }
    let parameters = zip(node.parameters, names).map {
      "\($0.firstName.text) \($1): \($0.type.line)"
    }.joined(separator: ", ")
    let values = zip(node.parameters, names).map {
      $0.type.line.contains("->") ? "nil" : $1 + " as Any"
    }.joined(separator: ", ")
    if node.signature.effectSpecifiers == nil {
      source.insert(" throws", after: node.signature.parameterClause)
    }
    let result = node.signature.returnClause?.type.line.replacing("!", with: "?") ?? "Void"
    let body = "try MemberTable.send(\"\(node.fullName)\", to: self, with: [\(values)])"
    addDefault(
      "func \(node.name.text)(\(parameters)) throws -> \(result) { \(body) as \(result) }",
      for: node)
  }

  func translateRequirement(_ node: VariableDeclSyntax) {
    guard let binding = node.bindings.first, let accessors = binding.accessorBlock,
      !accessors.line.contains("set")
    else {
      return source.refuse(node, "an optional requirement that can be set cannot be translated")
    }
    source.replace(accessors, with: "{ get throws }")
    addDefault(
      "var \(binding.pattern.line)\(binding.typeAnnotation?.line ?? "") { get throws { throw MemberTable.Missing() } }",
      for: node)
  }

  private func addDefault(_ member: String, for node: some DeclSyntaxProtocol) {
    guard let group = node.container, let optional = node.modifier("optional") else { return }
    source.replace(optional)
    let modifiers =
      (group.access == "public" ? "public " : "")
      + (node.modifier("static") == nil ? "" : "static ")
    source.insert(
      lines: node.underItsConditions("extension \(group.fullName) { \(modifiers + member) }"),
      at: group.offsets.upperBound)
  }

  /// `delegate?.done?(self)`
  func translateOptionalCall(_ call: FunctionCallExprSyntax) {
    let mark = call.calledExpression.lastToken(viewMode: .sourceAccurate)
    let callee =
      call.calledExpression.as(OptionalChainingExprSyntax.self)?.expression
      ?? call.calledExpression.as(ForceUnwrapExprSyntax.self)?.expression
    guard let mark, let member = callee?.as(MemberAccessExprSyntax.self) else { return }
    let name = member.declName.baseName.bare
    guard
      survey.optionalMethods.contains(name)
        || Self.delegatePrefixes.contains(where: name.hasPrefix),
      !survey.properties.contains(name) || member.isOfDelegate
    else { return }
    source.replace(mark)
    attempt(ExprSyntax(call), by: "try" + mark.text)
  }

  /// `delegate?.count`, and `delegate?.done != nil`
  func translateOptionalUse(_ member: MemberAccessExprSyntax) {
    guard let base = member.base, member.isOfDelegate else { return }
    let name = member.declName.baseName.bare
    if survey.optionalProperties.contains(name) { return attempt(ExprSyntax(member), by: "try?") }
    let next = member.nextToken(viewMode: .sourceAccurate)
    guard survey.optionalMethods.contains(name), ["==", "!="].contains(next?.text) else { return }
    let object = base.as(OptionalChainingExprSyntax.self)?.expression ?? base
    source.replace(
      member, with: "MemberTable.method(\"\(member.declName.line)\", of: \(object.line))")
  }

  /// Wraps the whole chain, as an optional's `?` would reach to its end.
  private func attempt(_ expression: ExprSyntax, by keyword: String) {
    let links: Set<SyntaxKind> = [
      .memberAccessExpr, .functionCallExpr, .subscriptCallExpr, .optionalChainingExpr,
    ]
    let chain =
      Array(expression.ancestors.prefix { links.contains($0.kind) }).last ?? Syntax(expression)
    source.insert("(\(keyword) ", before: chain)
    source.insert(")", after: chain)
  }
}

extension MemberAccessExprSyntax {
  /// Without types, only a name can tell a protocol's member from another of the same.
  fileprivate var isOfDelegate: Bool {
    let name =
      base?.tokens(viewMode: .sourceAccurate).map(\.text).last { $0 != "?" && $0 != "!" }?
      .lowercased() ?? ""
    return name.hasSuffix("delegate") || name.hasSuffix("datasource")
  }
}
