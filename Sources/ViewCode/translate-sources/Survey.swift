import SwiftSyntax

/// What the translation of one file has to know of the others, and of the targets that it imports.
final class Survey: SyntaxVisitor {
  private(set) var classes: [String: [ClassDeclSyntax]] = [:]
  private(set) var overridden: Set<String> = []
  private(set) var optionalMethods: Set<String> = [], optionalProperties: Set<String> = []
  /// The properties of classes and structs, which may hold closures.
  private(set) var properties: Set<String> = []
  /// The names in selectors, and those in key paths and strings.
  private(set) var selected: Set<String> = [], quoted: Set<String> = []

  init(_ sources: [Source]) {
    super.init(viewMode: .sourceAccurate)
    for source in sources { walk(source.tree) }
  }

  /// Whether a class comes from `XCTestCase`, or from a test case of another package.
  func isTestCase(_ name: String) -> Bool {
    sequence(first: name) { self.classes[$0]?.first?.inheritedNames.first }.prefix(100).contains {
      $0.hasSuffix("TestCase")
    }
  }

  /// Whether a class, or a type around it, has generic parameters.
  func isGeneric(_ group: any DeclGroupSyntax) -> Bool {
    let own = classes[group.fullName]?.first.map(Syntax.init) ?? Syntax(group)
    return ([own] + own.ancestors).contains {
      $0.asProtocol((any WithGenericParametersSyntax).self)?.genericParameterClause != nil
    }
  }

  override func visitPost(_ node: ClassDeclSyntax) {
    classes[node.fullName, default: []].append(node)
  }

  override func visitPost(_ node: FunctionDeclSyntax) {
    if node.modifier("override") != nil { overridden.insert(node.name.bare) }
    if node.modifier("optional") != nil { optionalMethods.insert(node.name.bare) }
  }

  override func visitPost(_ node: VariableDeclSyntax) {
    guard let name = node.baseName, node.container != nil else { return }
    if node.modifier("override") != nil { overridden.insert(name) }
    if node.modifier("optional") != nil {
      optionalProperties.insert(name)
    } else {
      properties.insert(name)
    }
  }

  override func visitPost(_ node: MacroExpansionExprSyntax) {
    if let name = node.selectorName { selected.insert(String(name.prefix { $0 != "(" })) }
    if node.macroName.text == "keyPath" { note(node.arguments.line) }
  }

  override func visitPost(_ node: StringSegmentSyntax) { note(node.content.text) }

  private func note(_ text: String) {
    if !text.contains(" ") {
      quoted.formUnion(text.split { $0 == "." || $0 == ":" }.map(String.init))
    }
  }
}
