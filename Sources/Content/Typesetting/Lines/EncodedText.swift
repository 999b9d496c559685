/// Characters as UTF-8, with the way back from Pango's offsets.
struct EncodedText {
  let scalars: ArraySlice<StyledScalar>
  let string: String
  private var owners: [Int] = []

  init(_ scalars: ArraySlice<StyledScalar>) {
    var bytes: [UInt8] = []
    for (index, scalar) in zip(scalars.indices, scalars) {
      // Pango 1.50 would split a sequence at the fight cloud, so a rabbit keeps its place.
      let value = scalar.isFightCloudInSequence ? "\u{1F430}" : scalar.value
      UTF8.encode(value) { bytes.append($0) }
      owners += repeatElement(index, count: bytes.count - owners.count)
    }
    self.scalars = scalars
    string = String(decoding: bytes, as: UTF8.self)
  }

  func index(ofByte offset: Int32) -> Int {
    owners.indices.contains(Int(offset)) ? owners[Int(offset)] : scalars.endIndex
  }

  func indices(_ offset: Int32, _ length: Int32) -> Range<Int> {
    index(ofByte: offset)..<index(ofByte: offset + length)
  }
}
