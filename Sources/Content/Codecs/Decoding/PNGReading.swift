import CCodecs
import FileAccess
import ViewTree

/// Opens a PNG file, also one that Xcode has packed.
func pngReader(_ file: FileBytes) throws(RenderError) -> ShimReader {
  guard file.buffer.dropFirst(12).starts(with: "CgBI".utf8) else {
    return try ShimReader(file, format: "PNG") { codec_open_png($0, false) }
  }
  guard let repaired = try? standardPNG(fromPacked: file) else {
    throw .broken("PNG", "the file is cut off")
  }
  let reader = try ShimReader(repaired, format: "PNG") { codec_open_png($0, true) }
  reader.header.isPremultiplied = reader.header.hasAlpha
  return reader
}

/// Xcode adds a chunk that no decoder knows, and leaves out the zlib stream's header and checksum.
/// Its samples stay as they are: premultiplied, and blue first.
private func standardPNG(fromPacked file: FileBytes) throws -> FileBytes {
  var reader = ByteReader(file)
  var bytes = try reader.take(8).bytes
  var previous = ""
  while previous != "IEND" {
    var head = reader
    let chunk = try reader.take(head.unsigned(4) + 12)
    let type = try head.tag()
    if type == "IDAT", previous != "IDAT" { bytes.appendPNGChunk("IDAT", [[0x78, 0x9C]]) }
    if type != "IDAT", previous == "IDAT" {
      // libpng only warns of a wrong checksum that ends after the last row. That row may reach into
      // the next chunk, so the checksum takes two.
      for _ in 0..<2 { bytes.appendPNGChunk("IDAT", [[0, 0]]) }
    }
    if type != "CgBI" { bytes += chunk.bytes }
    previous = type
  }
  return FileBytes(bytes)
}
