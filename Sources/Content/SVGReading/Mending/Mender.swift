import FileAccess
import ViewTree

/// Copies a file's elements into a tree that librsvg draws as a browser draws the file. What it
/// cannot mend, it marks with a refusal.
final class Mender {
  let session: SVGSession
  let source: SVGSource
  /// What stands before each id, which keeps those of an embedded drawing apart.
  let prefix: String
  private let sheet: StyleSheet
  /// The copies that `use` elements show with variables of their own.
  private var copies: [SVGNode] = []
  private var copyNames: [String: String] = [:]

  init(_ file: FileBytes, in session: SVGSession, prefix: String = "") throws {
    self.session = session
    self.prefix = prefix
    source = try SVGSource(file, in: session)
    sheet = try StyleSheet(source.styleSheet, in: session)
    try embedFonts(of: sheet)
  }

  func mendedRoot(depth: Int = 0) throws -> SVGNode {
    let root = try mended(source.root, under: nil, variables: Variables(), depth: depth)
    root.children.append(SVGNode("defs", children: copies))
    return root
  }

  private func mended(
    _ element: SVGNode, under parent: SVGNode?, variables outer: Variables, depth: Int
  ) throws -> SVGNode {
    guard depth < SVGGraph.deepest else { throw SVGGraph.tooDeep }
    try session.spend(element.attributes.reduce(5000) { $0 + 200 + $1.value.utf8.count })
    guard !element.isText else { return SVGNode(text: element.text) }
    let node = SVGNode(element.name, element.attributes.filter { $0.name != "style" })
    node.parent = parent
    let declarations = try sheet.declarations(for: element)
    let variables = try outer.adding(
      declarations.filter(\.isVariable), isRoot: parent == nil, session)
    node.style = declarations.filter { !$0.isVariable }
    try mendValues(of: node, variables: variables)
    if !prefix.isEmpty, let id = node[attribute: "id"] { node[attribute: "id"] = prefix + id }

    for child in element.tag == "foreignObject" ? [] : drawnChildren(of: element) {
      let copy = try mended(child, under: node, variables: variables, depth: depth + 1)
      node.children += copy.tag == "feDropShadow" ? primitives(ofDropShadow: copy) : [copy]
    }
    do {
      try check(element, as: node)
      try mendLink(of: node, variables: variables, depth: depth)
      try mendStroke(of: node)
      try mendTransform(of: node)
      if node.tag == "text" { try mendText(node) }
      if parent == nil { addBackground(to: node) }
      return try ["image", "feImage"].contains(node.tag) ? mendedImage(node, depth: depth) : node
    } catch let refusal as Undrawable {
      node.refusal = refusal
      return node
    }
  }

  /// In a `switch`, what follows a `foreignObject` is the file's own stand-in for it.
  private func drawnChildren(of element: SVGNode) -> [SVGNode] {
    element.children.filter { child in
      guard child.tag == "foreignObject" else {
        return child.tag != "style" && child.tag != "script"
      }
      guard child[attribute: "requiredExtensions"]?.contains("xhtml") ?? true else { return false }
      guard element.tag == "switch", child !== element.children.last else { return true }
      session.warnings.insert("has HTML in a <foreignObject>; the file's own stand-in is drawn")
      return false
    }
  }

  private func check(_ element: SVGNode, as node: SVGNode) throws {
    switch node.tag {
    case "textPath": throw Undrawable(what: "a <textPath>", remedy: Undrawable.outlineText)
    case "foreignObject" where element.children.contains { !$0.isText || !$0.text.trimmed.isEmpty }:
      let remedy =
        "flatten the HTML text, angular gradient or background blur in it, or export a PNG"
      throw Undrawable(what: "a <foreignObject>", remedy: remedy)
    default: break
    }
    if node.tag.hasPrefix("animate") || node.tag == "set"
      || (node["animation"] ?? node["animation-name"] ?? "none") != "none"
    {
      session.warnings.insert("is animated; it is drawn without its animations")
    }
  }

  /// What a `use` shows inherits its variables, and so needs a copy where those are not the root's.
  private func mendLink(of node: SVGNode, variables: Variables, depth: Int) throws {
    guard let link = node.link?.trimmed else { return }
    if node.tag == "a" || link.isEmpty { return node.link = nil }
    if ["image", "feImage"].contains(node.tag), !link.hasPrefix("#") { return }
    node.link = nil
    let id = try localID(in: link)
    guard node.tag == "use", let scope = variables.scope, let target = source.elementsByID[id]
    else {
      return node.link = "#" + prefix + id
    }
    if copyNames[scope + id] == nil {
      let name = session.newName()
      copyNames[scope + id] = name
      copies.append(try mended(target, under: node, variables: variables, depth: depth + 1))
      copies.last?[attribute: "id"] = name
    }
    node.link = copyNames[scope + id].map { "#" + $0 }
  }

  /// A drawing that was saved from a web page may name its own parts by the page's address.
  func localID(in link: String) throws -> String {
    let id = String(
      decoding: link.utf8.drop { $0 != UInt8(ascii: "#") }.dropFirst().percentDecoded, as: UTF8.self
    )
    guard link.hasPrefix("#") || (!link.isDataURI && source.elementsByID[id] != nil) else {
      throw Undrawable(
        what: "a link to \(link.prefix(100).quoted)", remedy: "copy that part into the file")
    }
    return id
  }
}
