import Codecs
import FileAccess
import FoundationEssentials
import ViewTree
import WorkerThreads

extension Mender {
  /// The first values of the inherited properties, which an embedded drawing starts from.
  private static let initialStyle = """
    fill:black;fill-opacity:1;fill-rule:nonzero;stroke:none;stroke-width:1;stroke-opacity:1;\
    stroke-dasharray:none;stroke-dashoffset:0;stroke-linecap:butt;stroke-linejoin:miter;\
    stroke-miterlimit:4;paint-order:normal;marker:none;clip-rule:nonzero;color:black;\
    font:16px "Times New Roman";letter-spacing:normal;text-anchor:start
    """

  /// Embedded pictures go through our own decoders, and so have every format and every limit.
  func mendedImage(_ image: SVGNode, depth: Int) throws -> SVGNode {
    guard let link = image.link?.trimmed, !link.hasPrefix("#") else { return image }
    image.link = nil
    guard link.isDataURI else {
      throw Undrawable(
        what: "a link to the image \(link.quoted)", remedy: "embed the image in the file")
    }
    do {
      try session.spend(20 * link.utf8.count)
      let file = try FileBytes(dataURI: link)
      if SVGImage.recognizes(file) { return try inlined(file, inPlaceOf: image, depth: depth) }
      try embed(ImageFile(file, pixelLimit: session.limits.imagePixels), in: image)
      return image
    } catch let error as RenderError where !error.diagnostic.message.hasPrefix("an image inside") {
      throw RenderError(error.kind, "an image inside it: \(error)")
    }
  }

  /// librsvg gets a PNG that is upright and in sRGB.
  private func embed(_ file: ImageFile, in image: SVGNode) throws {
    let area = file.size.width * file.size.height
    try session.budget.spend(file.decodingSteps + 30 * area, on: .vectors)
    session.leases.append(try session.budget.lease(12 * area))
    let workers = Workers(count: 1, budget: session.budget)
    let texture = try file.decode(file.window(), workers: workers)
    session.warnings.formUnion(texture.warnings.map { "embeds an image that " + $0 })
    let png = try PNGEncoder(texture.upright(), workers: workers).fast()
    image.link = "data:image/png;base64," + Data(png).base64EncodedString()
    image.imageSteps = 20 * area
    if image.tag == "image" { complete(sidesOf: image, from: file.size) }
  }

  /// librsvg would draw an embedded drawing as pixels, if at all, so it becomes part of the tree.
  private func inlined(_ file: FileBytes, inPlaceOf image: SVGNode, depth: Int) throws -> SVGNode {
    guard image.tag == "image" else { throw Undrawable(what: "an SVG in an <feImage>") }
    let root = try Mender(file, in: session, prefix: session.newName()).mendedRoot(depth: depth + 3)
    func stated(_ side: String) -> Double? {
      root[side]?.hasSuffix("%") == true ? nil : root.length(side)
    }
    let shape = root.innerSize
    let size = Size(
      width: stated("width") ?? stated("height").map { $0 * shape.width / shape.height }
        ?? shape.width,
      height: stated("height") ?? stated("width").map { $0 * shape.height / shape.width }
        ?? shape.height)
    complete(sidesOf: image, from: size)
    for name in ["x", "y"] { root[name] = nil }
    (root["width"], root["height"]) = ("\(size.width)", "\(size.height)")

    let placing = ["x", "y", "width", "height", "preserveAspectRatio"]
    let frame = SVGNode("svg", [("viewBox", "0 0 \(size.width) \(size.height)")], children: [root])
    frame.style = Declaration.all(in: Self.initialStyle[...])
    let group = SVGNode("g", image.attributes, children: [frame])
    group.style = image.style
    for name in placing { (frame[attribute: name], group[name]) = (image[name], nil) }
    return group
  }

  /// A side that an image leaves out follows from its picture.
  private func complete(sidesOf image: SVGNode, from size: Size) {
    let (width, height) = (image.length("width"), image.length("height"))
    if width == nil {
      image["width"] = "\(height.map { $0 * size.width / size.height } ?? size.width)"
    }
    if height == nil {
      image["height"] = "\(width.map { $0 * size.height / size.width } ?? size.height)"
    }
  }
}
