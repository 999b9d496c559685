import FileAccess
import Pixels
import ViewTree

// What ffprobe does not tell of a container, or not in every version.

extension Descriptor {
  /// Whether the file is shorter than its container says. A recording that states no length never is.
  var isCutOff: Bool {
    var head = ByteReader(FileBytes(bytes(upTo: 200)))
    switch try? head.unsigned(4) {
    case 0x5249_4646:
      // A program that writes RIFF to a pipe states the largest length.
      let stated = (try? head.unsigned(4)).map { Int(UInt32($0).byteSwapped) } ?? 0
      return stated < 0x7FFF_0000 && stated > size
    case 0x1A45_DFA3:
      guard let header = try? head.elementSize(), var segment = try? head.advanced(by: header + 4)
      else { return false }
      return (try? segment.elementSize()).map { $0 > size - segment.range.lowerBound } ?? false
    default:
      return topBoxes.contains { ["mdat", "moov", "moof"].contains($0.type) && $0.end > size }
    }
  }

  /// The boxes in the sample description of a QuickTime file's track of pictures.
  func pictureDescription(ofTrack index: Int) -> [MediaBox] {
    guard let movie = topBoxes.first(where: { $0.type == "moov" }) else { return [] }
    let reader = ByteReader(
      FileBytes(bytes(upTo: min(movie.end - movie.start, 1 << 26), from: movie.start)))
    let tracks = (MediaBox.all(in: reader).first?.children ?? []).filter { $0.type == "trak" }
    let table = ["mdia", "minf", "stbl", "stsd"].reduce(tracks.dropFirst(index).first) {
      $0?.children[$1]
    }
    let entry = (try? table?.content.advanced(by: 8)).flatMap { MediaBox.all(in: $0).first }
    return (try? entry?.content.advanced(by: 78)).map(MediaBox.all) ?? []
  }

  private var topBoxes: [(type: String, start: Int, end: Int)] {
    var boxes: [(type: String, start: Int, end: Int)] = []
    while boxes.count < 100_000 {
      let start = boxes.last?.end ?? 0
      var head = ByteReader(FileBytes(bytes(upTo: 16, from: start)))
      guard let short = try? head.unsigned(4), let type = try? head.tag(),
        let length = short == 1 ? try? head.unsigned(8) : short == 0 ? size - start : short,
        (8..<1 << 50).contains(length)
      else { break }
      boxes.append((type, start, start + length))
    }
    return boxes
  }
}

extension [MediaBox] {
  /// The part of the stored frame that is the picture. A Live Photo has a margin for stabilizing.
  func cleanAperture(in stored: PixelRect) -> PixelRect? {
    guard var fields = self["clap"]?.content,
      let numbers = try? (0..<4).map({ _ in try Double(fields.signed(4)) / Double(fields.signed(4))
      }),
      numbers.allSatisfy({ abs($0) < 1e6 })
    else { return nil }
    let size = Size(width: numbers[0].rounded(), height: numbers[1].rounded())
    let corner = Point(
      x: ((stored.rect.width - size.width) / 2 + numbers[2]).rounded(.down),
      y: ((stored.rect.height - size.height) / 2 + numbers[3]).rounded(.down))
    let part = PixelRect(covering: Rect(origin: corner, size: size))
    return !part.isEmpty && stored.contains(part) ? part : nil
  }

  /// Whether an HEVC stream has a second layer beside its first, as Apple's transparent video has.
  var hasAlphaLayer: Bool {
    guard var sets = try? self["hvcC"]?.content.advanced(by: 23) else { return false }
    while let head = try? sets.unsigned(3) {
      for _ in 0..<head & 0xFFFF {
        guard var unit = try? sets.take(sets.unsigned(2)), let header = try? unit.unsigned(2)
        else { return false }
        if header >> 3 & 63 > 0 { return true }
      }
    }
    return false
  }
}

extension MediaBox {
  fileprivate var children: [MediaBox] { Self.all(in: content) }
}

extension ByteReader {
  /// Reads the size of a Matroska element. Nil if it is stated as unknown.
  fileprivate mutating func elementSize() throws(EndOfData) -> Int? {
    let first = try unsigned(1)
    let more = UInt8(first).leadingZeroBitCount
    guard more < 8 else { return nil }
    let value = (first & (0x7F >> more)) << (8 * more) | (try unsigned(more))
    return value == (1 << (7 * more + 7)) - 1 ? nil : value
  }
}
