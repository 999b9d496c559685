import FileAccess
import ViewTree

/// What an `.imageset` or a `.symbolset` folder says of its files.
package struct ImageSet: Decodable, Sendable {
  private struct Entry: SetEntry, Sendable {
    let filename, scale, idiom, locale, widthClass, heightClass, languageDirection: String?
    let appearances: [AppearanceTrait]?
    let resizing: Slicing?

    /// A vector image has none, and suits any.
    var pixelsPerPoint: Double? {
      scale.flatMap { Double($0.dropLast()) }.flatMap { (0.1...100).contains($0) ? $0 : nil }
    }
  }

  /// The caps and the centre of a stretchable image, in pixels.
  private struct Slicing: Decodable, Sendable {
    struct Center: Decodable {
      let mode: String?
      let width, height: Double?
    }

    let center: Center?
    let capInsets: [String: Double]?
  }

  private struct Properties: Decodable {
    let templateRenderingIntent: String?
  }

  private let images, symbols: [Entry]?
  private let properties: Properties?

  /// Reads a `Contents.json`.
  package init(_ contents: FileBytes) throws(RenderError) { try self.init(contents: contents) }

  /// Whether the set at a path takes the tint colour. Nil leaves that to the view, as a system
  /// button tints it.
  package func isTemplate(at path: String) -> Bool? {
    properties?.templateRenderingIntent.map { $0 == "template" }
      ?? (symbols != nil || path.withoutExtension.hasSuffix("Template") ? true : nil)
  }

  package var isEmpty: Bool { filled.isEmpty }

  private var filled: [Entry] { (images ?? symbols ?? []).filter { $0.filename != nil } }

  /// An image that names this set, with the least file that is sharp at the traits' scale. What the
  /// view itself says of the tint and the caps wins.
  package func variant(of named: Image, for traits: Traits) throws(RenderError) -> Image.Variant {
    let direction = traits.direction == .rightToLeft ? "right-to-left" : "left-to-right"
    let scale = traits.scale
    let rising = filled.suiting(traits).narrowed(to: direction, \.languageDirection).sorted {
      $0.pixelsPerPoint ?? .infinity < $1.pixelsPerPoint ?? .infinity
    }
    guard
      let entry = rising.first(where: { $0.pixelsPerPoint ?? .infinity >= scale }) ?? rising.last,
      let filename = entry.filename
    else { throw RenderError(.asset, "the image set \(named.source.quoted) has no file") }
    var image = named
    image.source += "/" + filename
    if symbols == nil { image.scale = entry.pixelsPerPoint ?? 1 }
    if isTemplate(at: named.source) == true { image.tintColor = image.tintColor ?? Color("tint") }
    // An image that is made for only the other direction is meant to be mirrored.
    let isMirrored = entry.languageDirection ?? direction != direction
    guard let slicing = entry.resizing, image.capInsets == nil else { return (image, isMirrored) }

    func cap(_ side: String) -> Double { max(0, slicing.capInsets?[side] ?? 0) / image.scale }
    image.capInsets = EdgeInsets(
      top: cap("top"), left: cap("left"), bottom: cap("bottom"), right: cap("right"))
    image.resizingMode = slicing.center?.mode == "tile" ? .tile : .stretch
    image.sliceCenter = Size(
      width: max(1, slicing.center?.width ?? .infinity),
      height: max(1, slicing.center?.height ?? .infinity))
    return (image, isMirrored)
  }
}
