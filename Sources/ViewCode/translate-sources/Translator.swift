import SwiftSyntax

/// Replaces what needs Objective-C or Apple's systems, within one file.
final class Translator: SyntaxVisitor {
  let source: Source
  let survey: Survey

  private static let dropped: Set = [
    "objc", "objcMembers", "nonobjc", "NSManaged", "IBOutlet", "IBAction", "IBSegueAction",
    "IBInspectable", "IBDesignable",
  ]
  /// UIKit brings what view code uses of these.
  private static let included: Set = [
    "UIKit", "QuartzCore", "CoreGraphics", "ObjectiveC", "CoreFoundation", "Darwin", "os", "OSLog",
  ]

  init(_ source: Source, survey: Survey) {
    (self.source, self.survey) = (source, survey)
    super.init(viewMode: .sourceAccurate)
  }

  override func visitPost(_ node: AttributeSyntax) {
    if Self.dropped.contains(node.attributeName.line) { source.replace(node) }
  }

  override func visitPost(_ node: ImportDeclSyntax) {
    let module = node.path.first?.name.text ?? ""
    if module == "SwiftUI" {
      source.refuse(node, "SwiftUI is not covered on Linux; exclude this file")
    }
    if Self.included.contains(module), node.attribute("_exported") == nil {
      source.replace(node, with: "import UIKit")
    }
  }

  override func visitPost(_ node: MacroExpansionExprSyntax) {
    if let name = node.selectorName { source.replace(node, with: "Selector(\"\(name)\")") }
    if node.macroName.text == "Preview" { source.replace(node) }
    guard node.macroName.text == "keyPath" else { return }
    let keys = node.arguments.line.split(separator: ".").drop {
      $0 == "self" || $0.first?.isUppercase == true
    }
    source.replace(node, with: keys.joined(separator: ".").debugDescription)
  }

  override func visitPost(_ node: MacroExpansionDeclSyntax) {
    if node.macroName.text == "Preview" { source.replace(node) }
  }

  override func visitPost(_ node: FunctionCallExprSyntax) {
    let isCondition =
      node.ancestors.first { !$0.is(ExprSyntax.self) && !$0.isList }?.is(IfConfigClauseSyntax.self)
      == true
    if isCondition, node.line == "os(iOS)" { source.replace(node, with: "true") }
    if node.line == "ProcessInfo()" { source.replace(node, with: "ProcessInfo.processInfo") }
    translateOptionalCall(node)
    // Every class has `description()` in Objective-C.
    if let callee = node.calledExpression.as(MemberAccessExprSyntax.self),
      callee.declName.line == "description", node.arguments.isEmpty,
      let type = callee.base?.line, type.hasPrefix("type(of:")
    {
      source.replace(node, with: "String(reflecting: \(type))")
    }
  }

  override func visitPost(_ node: MemberAccessExprSyntax) {
    if let module = node.base?.as(DeclReferenceExprSyntax.self), module.line == "Darwin" {
      source.replace(module, with: "Foundation")
    }
    translateOptionalUse(node)
  }

  /// Foundation on Linux bridges no `CGFloat`.
  override func visitPost(_ node: UnresolvedAsExprSyntax) {
    guard node.questionOrExclamationMark == nil,
      let type = node.nextToken(viewMode: .sourceAccurate),
      type.parent?.parent?.as(TypeExprSyntax.self)?.line == "NSNumber"
    else { return }
    source.replace(node, with: "~>>")
    source.insert(".self", after: type)
  }

  override func visitPost(_ node: ClassDeclSyntax) {
    if node.attribute("UIApplicationMain") != nil {
      source.insert(
        "#error(\"@UIApplicationMain starts an app, which cannot run on Linux; exclude this file\"); ",
        before: node)
    }
    // Its tests hand it to the main actor.
    if survey.isTestCase(node.fullName),
      !node.inheritedNames.contains(where: { $0.hasSuffix("Sendable") })
    {
      node.inherit("@unchecked Sendable", in: source)
    }
  }

  override func visitPost(_ node: ProtocolDeclSyntax) {
    guard node.attribute("objc") != nil,
      !node.inheritedNames.contains(where: ["AnyObject", "class"].contains)
    else { return }
    node.inherit("AnyObject", in: source)
  }

  override func visitPost(_ node: VariableDeclSyntax) {
    if node.modifier("optional") != nil { return translateRequirement(node) }
    if node.attribute("NSManaged") != nil { giveStorage(to: node) }
    register(node)
  }

  override func visitPost(_ node: FunctionDeclSyntax) {
    if node.modifier("optional") != nil { return translateRequirement(node) }
    if node.attribute("NSManaged") != nil {
      return source.refuse(node, "an @NSManaged method belongs to Core Data, which is not covered")
    }
    runOnMainActor(node)
    register(node)
  }

  override func visitPost(_ node: SubscriptDeclSyntax) {
    if node.modifier("optional") != nil {
      source.refuse(node, "an optional subscript cannot be translated")
    }
  }

  /// The layer keeps the value, as Core Animation does.
  private func giveStorage(to node: VariableDeclSyntax) {
    guard node.bindings.count == 1, let key = node.baseName?.debugDescription else {
      return source.refuse(node, "an @NSManaged property needs a declaration of its own")
    }
    source.insert(
      " { get { _managedValue(forKey: \(key)) } set { _setManagedValue(newValue, forKey: \(key)) } }",
      after: node)
  }

  /// XCTest on Linux cannot call a synchronous method of the main actor, but it runs on the main thread.
  private func runOnMainActor(_ node: FunctionDeclSyntax) {
    let effects = node.signature.effectSpecifiers
    guard node.name.text.hasPrefix("test"), node.parameters.isEmpty,
      node.signature.returnClause == nil, effects?.asyncSpecifier == nil,
      node.modifier("static", "class", "private", "nonisolated") == nil, let body = node.body,
      let owner = node.container, survey.isTestCase(owner.fullName)
    else { return }
    if let attribute = node.attribute("MainActor") { source.replace(attribute) }
    source.insert("nonisolated ", before: node.funcKeyword)
    // The inner function has the same name, for the sake of `#function`.
    let (name, clause, attempt) =
      effects?.throwsClause == nil ? (node.name.text, "", "") : (node.name.text, "throws ", "try ")
    source.insert(" @MainActor func \(name)() \(clause){", after: body.leftBrace)
    source.insert("}; \(attempt)_onMainActor(\(name)) ", before: body.rightBrace)
  }
}

extension Syntax {
  fileprivate var isList: Bool { kind.isSyntaxCollection || self.is(LabeledExprSyntax.self) }
}
