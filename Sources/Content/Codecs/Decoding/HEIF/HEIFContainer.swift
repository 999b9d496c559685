import FileAccess
import Pixels

/// The items of a HEIC or AVIF file, and how they refer to each other.
///
/// Phones keep adding kinds of items: gain maps, mattes, style maps. libheif refuses a whole file
/// for a reference that it does not expect, even between items that nobody wants. So it is given a
/// copy with only the references that the picture needs, which works alike for any version of
/// either.
struct HEIFContainer {
  struct Reference {
    let type: String
    let source: Int
    var targets: [Int]
  }

  struct NoPicture: Error {}

  let primary: Int
  private let file: FileBytes
  private var items: [Int: (type: String, flagsOffset: Int)] = [:]
  private var properties: [Int: [MediaBox]] = [:]
  private var references: [Reference] = []
  private var referenceBox: MediaBox?

  private static let alphaNames = [
    "urn:mpeg:hevc:2015:auxid:1", "urn:mpeg:avc:2015:auxid:1",
    "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha",
  ]

  init(_ file: FileBytes) throws {
    self.file = file
    guard let meta = MediaBox.all(in: ByteReader(file))["meta"] else { throw NoPicture() }
    let boxes = MediaBox.all(in: try meta.opened().fields)
    guard var choice = try boxes["pitm"]?.opened() else { throw NoPicture() }
    primary = try choice.fields.unsigned(choice.version == 0 ? 2 : 4)
    if let box = boxes["iinf"] { try readItems(box) }
    if let box = boxes["iprp"] { try readProperties(MediaBox.all(in: box.content)) }
    if let box = boxes["iref"] { try readReferences(box) }
  }

  /// The picture's tiles, row by row; none unless it is a grid.
  var tiles: [Int] {
    guard items[primary]?.type == "grid" else { return [] }
    return references.first { $0.type == "dimg" && $0.source == primary }?.targets ?? []
  }

  var isPremultiplied: Bool { references.contains { $0.type == "prem" && $0.source == primary } }

  /// The picture, its alpha and all that they are put together from, each as often as it is used.
  var statedParts: [(bounds: PixelRect, isCoded: Bool)] {
    let wholes = [primary] + references.filter(isAlpha).map(\.source)
    let derived = Set(wholes)
    let pieces = references.filter { $0.type == "dimg" && derived.contains($0.source) }
    return (wholes + pieces.flatMap(\.targets)).compactMap { item in
      bounds(of: item).map { ($0, ["hvc1", "av01"].contains(items[item]?.type)) }
    }
  }

  /// What the picture says of its colours, or else its first tile.
  var colorCoding: ColorCoding? {
    for box in ([primary] + tiles.prefix(1)).flatMap(properties(of:)) where box.type == "colr" {
      var fields = box.content
      guard (try? fields.tag()) == "nclx" else { continue }
      return try? ColorCoding(
        primaries: fields.unsigned(2), transfer: fields.unsigned(2), matrix: fields.unsigned(2))
    }
    return nil
  }

  func properties(of item: Int) -> [MediaBox] { properties[item] ?? [] }

  /// An item's size in stored pixels.
  func bounds(of item: Int) -> PixelRect? {
    guard var fields = try? properties(of: item)["ispe"]?.opened().fields else { return nil }
    return try? PixelRect(width: fields.unsigned(4), height: fields.unsigned(4))
  }

  /// The file with only the references that tie the picture to its parts and its alpha.
  func simplified() -> FileBytes {
    let parts = Set([primary] + tiles + references.filter(isAlpha).map(\.source))
    let needed = references.compactMap { reference -> Reference? in
      if reference.type == "dimg" { return parts.contains(reference.source) ? reference : nil }
      guard isAlpha(reference), let owner = reference.targets.first(where: parts.contains) else {
        return nil
      }
      return Reference(type: reference.type, source: reference.source, targets: [owner])
    }
    return copy(keeping: needed, revealing: [])
  }

  /// The file with only its grid, in which each tile is also a picture of its own.
  func withLooseTiles() -> FileBytes {
    copy(keeping: [Reference(type: "dimg", source: primary, targets: tiles)], revealing: tiles)
  }

  private func isAlpha(_ reference: Reference) -> Bool {
    guard reference.type == "auxl", let box = properties(of: reference.source)["auxC"] else {
      return false
    }
    let name = box.content.bytes.dropFirst(4).prefix { $0 != 0 }
    return Self.alphaNames.contains { name.elementsEqual($0.utf8) }
  }

  /// Free space takes the place of what is left out, so that no offset in the file changes.
  private func copy(keeping kept: [Reference], revealing hidden: [Int]) -> FileBytes {
    guard let box = referenceBox, let version = try? box.opened().version else { return file }
    let idSize = version == 0 ? 2 : 4
    func boxed(_ type: String, _ content: [UInt8]) -> [UInt8] {
      (content.count + 8).bigEndianBytes(4) + type.utf8 + content
    }
    let entries = kept.flatMap { reference in
      let head = reference.source.bigEndianBytes(idSize) + reference.targets.count.bigEndianBytes(2)
      return boxed(reference.type, head + reference.targets.flatMap { $0.bigEndianBytes(idSize) })
    }
    let shorter = boxed("iref", [UInt8(version), 0, 0, 0] + entries)
    let spare = box.range.count - shorter.count
    guard spare == 0 || spare >= 8 else { return file }
    let free = spare == 0 ? [] : boxed("free", Array(repeating: 0, count: spare - 8))
    return FileBytes(capacity: file.buffer.count) { copy in
      _ = copy.initialize(fromContentsOf: file.buffer)
      _ = copy[box.range].update(fromContentsOf: shorter + free)
      for item in hidden.compactMap({ items[$0] }) { copy[item.flagsOffset] &= ~1 }
      return file.buffer.count
    }
  }

  private mutating func readItems(_ box: MediaBox) throws {
    let list = try box.opened()
    for entry in MediaBox.all(in: try list.fields.advanced(by: list.version == 0 ? 2 : 4)) {
      let (version, _, start) = try entry.opened()
      var fields = start
      guard version >= 2 else { continue }
      let id = try fields.unsigned(version == 2 ? 2 : 4)
      try fields.skip(2)
      items[id] = (try fields.tag(), entry.content.range.lowerBound + 3)
    }
  }

  private mutating func readProperties(_ boxes: [MediaBox]) throws {
    let all = boxes["ipco"].map { MediaBox.all(in: $0.content) } ?? []
    guard let (version, flags, start) = try boxes["ipma"]?.opened() else { return }
    var fields = start
    let indexSize = flags & 1 == 0 ? 1 : 2
    for _ in 0..<min(try fields.unsigned(4), items.count) {
      let id = try fields.unsigned(version == 0 ? 2 : 4)
      for _ in 0..<(try fields.unsigned(1)) {
        // The highest bit says whether the property is essential. Indices start at 1.
        let index = try fields.unsigned(indexSize) & (1 << (8 * indexSize - 1) - 1) - 1
        if all.indices.contains(index) { properties[id, default: []].append(all[index]) }
      }
    }
  }

  private mutating func readReferences(_ box: MediaBox) throws {
    let list = try box.opened()
    let idSize = list.version == 0 ? 2 : 4
    referenceBox = box
    references = try MediaBox.all(in: list.fields).map { entry in
      var fields = entry.content
      let source = try fields.unsigned(idSize)
      let targets = try (0..<fields.unsigned(2)).map { _ in try fields.unsigned(idSize) }
      return Reference(type: entry.type, source: source, targets: targets)
    }
  }
}
