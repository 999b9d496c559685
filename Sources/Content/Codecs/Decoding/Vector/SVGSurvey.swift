import Budgeting
import FileAccess
import ViewTree
import XMLParsing

/// Reads an SVG's elements with Expat, in order to foresee what librsvg would spend on it.
final class SVGSurvey: XMLVisitor {
  private var graph = SVGGraph()
  private var open: [Int] = []
  private var styleSheet: [UInt8] = []
  private let limits: Limits
  private let budget: Budget

  private init(limits: Limits, budget: Budget) {
    self.limits = limits
    self.budget = budget
  }

  static func cost(of file: FileBytes, limits: Limits, budget: Budget) throws(RenderError)
    -> VectorCost
  {
    try SVGDocument.requireLibraries()
    try budget.spend(100 * Double(file.buffer.count), on: .vectors)
    let survey = SVGSurvey(limits: limits, budget: budget)
    do {
      try XMLReader.read(file.buffer, into: survey)
    } catch {
      throw error.kind == .syntax ? .broken("SVG", error.description) : error
    }
    try survey.refuseData(in: survey.styleSheet[...], isStyleSheet: true)
    try survey.graph.apply(styleSheet: survey.styleSheet, budget: budget)
    return try survey.graph.totalCost()
  }

  func start(_ qualifiedName: String, attributes: [(name: String, value: String)], line: Int)
    throws(RenderError)
  {
    let name = qualifiedName.withoutPrefix
    guard name == "svg" || !open.isEmpty else { throw ImageFile.unsupported }
    guard open.count < SVGGraph.deepest else { throw SVGGraph.tooDeep }
    try budget.spend(10_000, on: .vectors)
    var element = SVGElement(named: name)
    for (key, value) in attributes {
      let bytes = Array(value.utf8)
      let attribute = key.withoutPrefix
      if attribute == "href", name == "image" || name == "feImage", bytes.isDataURI {
        element.own.steps += try steps(forImage: bytes)
      } else {
        try refuseData(in: bytes[...], isStyleSheet: false, isLink: attribute == "href")
        element.note(attribute, bytes)
      }
    }
    open.append(graph.add(element, to: open.last))
  }

  func end() { open.removeLast() }

  func add(text: UnsafeRawBufferPointer) {
    guard let index = open.last else { return }
    if graph.name(at: index) == "style" { styleSheet += text }
    graph.addText(count: text.count, to: index)
  }

  /// Only a photo can be measured, so nothing else may be embedded.
  private func steps(forImage uri: [UInt8]) throws(RenderError) -> Double {
    do {
      let bytes = try FileBytes(dataURI: String(decoding: uri, as: UTF8.self))
      let size = try ImageFile(bytes, pixelLimit: limits.imagePixels).size
      try budget.spend(20 * size.width * size.height, on: .vectors)
      return 20 * size.width * size.height
    } catch {
      throw RenderError(error.kind, "an image inside it: \(error)")
    }
  }

  /// A style sheet or a drawing inside a data: URI would escape the survey. Fonts are never read.
  private func refuseData(in text: ArraySlice<UInt8>, isStyleSheet: Bool, isLink: Bool = false)
    throws(RenderError)
  {
    let imports = isStyleSheet ? text.pieces(after: "@import", upTo: ";") : []
    let links = text.pieces(after: "url(", upTo: ")").filter { $0.contains(UInt8(ascii: "#")) }
    let hides = (imports + links).contains { !$0.pieces(after: "data:", upTo: ",").isEmpty }
    guard hides || (isLink && text.isDataURI) else { return }
    throw RenderError(.asset, "it embeds a drawing or a style sheet; only photos may be embedded")
  }
}

extension String {
  fileprivate var withoutPrefix: String { String(split(separator: ":").last ?? "") }
}

extension Collection<UInt8> {
  fileprivate var isDataURI: Bool {
    String(decoding: drop { $0 <= 32 }.prefix(5), as: UTF8.self).isDataURI
  }
}

extension ArraySlice<UInt8> {
  /// What follows each use of a lower-case word in any case, up to an ending.
  func pieces(after word: String, upTo end: Unicode.Scalar) -> [ArraySlice<UInt8>] {
    let word = Array(word.utf8)
    var pieces: [ArraySlice<UInt8>] = []
    var index = startIndex
    while index + word.count <= endIndex {
      guard word.indices.allSatisfy({ self[index + $0] | 0x20 == word[$0] | 0x20 }) else {
        index += 1
        continue
      }
      let piece = self[(index + word.count)...].prefix { $0 != UInt8(ascii: end) }
      pieces.append(piece)
      index = piece.endIndex
    }
    return pieces
  }
}
