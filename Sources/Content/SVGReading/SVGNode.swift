import ViewTree

/// An element of an SVG, or the text between two.
final class SVGNode {
  /// The name with its prefix. Text has none.
  let name: String
  let tag: String
  var attributes: [(name: String, value: String)]
  /// A later declaration wins over an earlier one, and any of them over an attribute.
  var style: [Declaration] = []
  var text = ""
  var children: [SVGNode] = []
  weak var parent: SVGNode?
  /// Why it cannot be drawn. That matters only if it shows.
  var refusal: Undrawable?
  /// What librsvg spends on the picture that it embeds.
  var imageSteps = 0.0

  init(_ name: String, _ attributes: [(name: String, value: String)] = [], children: [SVGNode] = [])
  {
    self.name = name
    tag = name.withoutPrefix
    self.attributes = attributes
    self.children = children
  }

  convenience init(text: String) {
    self.init("")
    self.text = text
  }

  var isText: Bool { name.isEmpty }
  var ancestry: some Sequence<SVGNode> { sequence(first: self, next: \.parent) }

  subscript(attribute name: String) -> String? {
    get { attributes.first { $0.name == name }?.value }
    set {
      attributes.removeAll { $0.name == name }
      if let newValue { attributes.append((name, newValue)) }
    }
  }

  /// A property, from the style or else from the attributes. It is set as an attribute.
  subscript(name: String) -> String? {
    get { style.last { $0.name == name }?.value ?? self[attribute: name]?.trimmed }
    set {
      style.removeAll { $0.name == name }
      self[attribute: name] = newValue
    }
  }

  func inherited(_ name: String) -> String? {
    ancestry.lazy.compactMap { $0[name] }.first { $0 != "inherit" }
  }

  var link: String? {
    get { self[attribute: "href"] ?? attributes.first { $0.name.withoutPrefix == "href" }?.value }
    set {
      attributes.removeAll { $0.name.withoutPrefix == "href" }
      self[attribute: "href"] = newValue
    }
  }

  /// The attributes as librsvg gets them, with the style among them.
  var writtenAttributes: [(name: String, value: String)] {
    let declarations = style.filter { !Self.settled.contains($0.name) }.map {
      "\($0.name):\($0.value)"
    }
    return attributes.filter { !Self.settled.contains($0.name) }
      + (declarations.isEmpty ? [] : [("style", declarations.joined(separator: ";"))])
  }

  /// Mending has applied these, and a newer librsvg would apply them again.
  private static let settled: Set = [
    "dominant-baseline", "alignment-baseline", "text-transform", "transform-origin",
    "transform-box", "vector-effect", "pathLength", "requiredFeatures",
  ]

  func write(to xml: inout [UInt8]) {
    guard !isText else { return xml.append(escaping: text) }
    xml += "<\(name)".utf8
    for (name, value) in writtenAttributes {
      xml += " \(name)=\"".utf8
      xml.append(escaping: value)
      xml += "\"".utf8
    }
    xml += ">".utf8
    for child in children { child.write(to: &xml) }
    xml += "</\(name)>".utf8
  }
}

/// Something that a browser paints and librsvg does not.
struct Undrawable: Error {
  let what: String
  var remedy = "export the drawing without it, or as a PNG"

  static let outlineText = "convert the text to outlines"

  var error: RenderError { RenderError(.asset, "it has \(what), which cannot be drawn; \(remedy)") }
}

extension String {
  var withoutPrefix: String {
    utf8.lastIndex(of: UInt8(ascii: ":")).map { String(self[utf8.index(after: $0)...]) } ?? self
  }
}

extension [UInt8] {
  fileprivate mutating func append(escaping text: String) {
    for byte in text.utf8 {
      switch byte {
      case UInt8(ascii: "&"), UInt8(ascii: "<"), UInt8(ascii: ">"), UInt8(ascii: "\""):
        self += "&#\(byte);".utf8
      default: append(byte)
      }
    }
  }
}
