import SwiftSyntax

// Outlets, keys and selectors find a member by its name. Beside each such member goes a line that enters
// it in `MemberTable` when the program starts. From there it reaches private members too.
extension Translator {
  func register(_ node: VariableDeclSyntax) {
    guard let name = node.baseName, let type = owner(of: node) else { return }
    let isNamed = node.attribute("objc") != nil && survey.quoted.contains(name)
    guard isNamed || node.attribute("IBOutlet", "IBInspectable", "NSManaged") != nil else { return }
    let setter = node.isSettable ? "{ $0.`\(name)` = $1 }" : "nil"
    enter(node, "key: \"\(name)\", get: { (object: \(type)) in object.`\(name)` }, set: \(setter)")
  }

  func register(_ node: FunctionDeclSyntax) {
    let name = node.name.bare
    let isNamed =
      survey.selected.contains(name) || survey.optionalMethods.contains(name)
      || (node.attribute("objc") != nil && survey.quoted.contains(name))
    guard isNamed || node.attribute("IBAction") != nil, let type = owner(of: node),
      node.genericParameterClause == nil,
      node.signature.effectSpecifiers == nil,
      node.parameters.allSatisfy({
        $0.ellipsis == nil && !$0.type.is(AttributedTypeSyntax.self) && !$0.type.line.contains("->")
          && !$0.type.line.contains("some ")
      })
    else { return }
    let arguments = node.parameters.enumerated().map { index, parameter in
      let label = parameter.firstName.text == "_" ? "" : parameter.firstName.text + ": "
      return
        "\(label)try arguments.value(\(index)) as \(parameter.type.line.replacing("!", with: "?"))"
    }
    enter(
      node,
      "method: \"\(node.fullName)\", call: { (object: \(type), arguments) in object.`\(name)`(\(arguments.joined(separator: ", "))) as Any }"
    )
  }

  /// The class of an instance's member. A generic one can have no static storage, so it has no table.
  private func owner(of node: some DeclSyntaxProtocol) -> String? {
    guard let group = node.container, node.modifier("static", "class") == nil,
      !survey.isGeneric(group),
      node.attribute("available")?.line.contains("*, unavailable") != true
    else { return nil }
    let isMarked =
      (node.attribute("objc", "IBOutlet", "IBInspectable", "IBAction") ?? group.attribute("objc"))
      != nil
    return survey.classes[group.fullName] != nil || (isMarked && group.is(ExtensionDeclSyntax.self))
      ? group.typeName : nil
  }

  private func enter(_ node: some DeclSyntaxProtocol, _ arguments: String) {
    let entry =
      "@section(\".init_array\") @used nonisolated private static let _entry\(node.offsets.lowerBound): @convention(c) () -> Void"
    source.insert("; \(entry) = { MemberTable.add(\(arguments)) }", after: node)
  }
}

extension VariableDeclSyntax {
  fileprivate var isSettable: Bool {
    switch bindings.first?.accessorBlock?.accessors {
    case nil: bindingSpecifier.text == "var"
    case .accessors(let list): list.contains { $0.accessorSpecifier.text != "get" }
    default: false
    }
  }
}
