import CCodecs
import CDeflate
import CImageLibraries
import FileAccess
import Glibc
import ViewTree

/// Part of a zlib stream. Each ends on a byte, so parts that were compressed apart can be joined.
struct DeflatedPiece: Sendable {
  let bytes: [UInt8]
  private let adler: UInt32
  private let inputCount: Int

  /// ISA-L at level 1.
  ///
  /// Without any history, ISA-L 2.30 hashes the address of its own state, so its output differs
  /// from run to run. The first bytes are therefore stored as they are, and given to it as history.
  init(_ input: [UInt8], isLast: Bool) throws(RenderError) {
    let stream = UnsafeMutablePointer<isal_zstream>.allocate(capacity: 1)
    let workspace = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: isal_level1_bytes)
    let output = UnsafeMutableBufferPointer<UInt8>.allocate(
      capacity: input.count + input.count / 8 + 1024)
    defer {
      stream.deallocate()
      workspace.deallocate()
      output.deallocate()
    }
    isal_deflate_init(stream)
    stream.pointee.level = 1
    stream.pointee.level_buf = workspace.baseAddress
    stream.pointee.level_buf_size = UInt32(workspace.count)
    stream.pointee.end_of_stream = isLast ? 1 : 0
    stream.pointee.flush = UInt16(isLast ? NO_FLUSH : SYNC_FLUSH)
    stream.pointee.next_out = output.baseAddress
    stream.pointee.avail_out = UInt32(output.count)
    let stored = UInt8(min(8, input.count))
    let status = input.withUnsafeBufferPointer { input in
      let start = UnsafeMutablePointer(mutating: input.baseAddress)
      isal_deflate_set_dict(stream, start, UInt32(stored))
      stream.pointee.next_in = start?.advanced(by: Int(stored))
      stream.pointee.avail_in = UInt32(input.count) - UInt32(stored)
      return isal_deflate(stream)
    }
    guard status == COMP_OK, stream.pointee.avail_out > 0 else {
      throw RenderError(.system, "ISA-L could not compress the picture")
    }
    let storedBlock: [UInt8] = [0, stored, 0, ~stored, 255] + input.prefix(Int(stored))
    bytes =
      storedBlock + UnsafeBufferPointer(rebasing: output.prefix(Int(stream.pointee.total_out)))
    adler = libdeflate_adler32(1, input, input.count)
    inputCount = input.count
  }

  /// Matches the whole pixels of unfiltered rows, which suits text on flat colours.
  init(pixelRows input: [UInt8], rowBytes: Int, hasAlpha: Bool, isLast: Bool) throws(RenderError) {
    let block = input.withUnsafeBufferPointer {
      codec_deflate_pixels(
        CodecBytes(start: $0.baseAddress, count: $0.count), Int32(rowBytes), hasAlpha, isLast)
    }
    defer { free(UnsafeMutablePointer(mutating: block.start)) }
    guard block.count > 0 else { throw RenderError(.system, "there is not enough memory") }
    bytes = Array(block.buffer)
    adler = libdeflate_adler32(1, input, input.count)
    inputCount = input.count
  }

  /// The header, the pieces and the checksum of the whole, which follows from theirs.
  static func zlibStream(of pieces: [DeflatedPiece]) -> [[UInt8]] {
    let modulus = 65_521
    var low = 1
    var high = 0
    for piece in pieces {
      high = (high + Int(piece.adler >> 16) + piece.inputCount * (low + modulus - 1)) % modulus
      low = (low + Int(piece.adler & 0xFFFF) + modulus - 1) % modulus
    }
    return [[0x78, 0x01]] + pieces.map(\.bytes) + [(high << 16 | low).bigEndianBytes(4)]
  }
}

/// A whole zlib stream, by libdeflate at level 9.
func tightZlibStream(of input: [UInt8]) throws(RenderError) -> [UInt8] {
  guard let compressor = libdeflate_alloc_compressor(9) else {
    throw RenderError(.system, "there is not enough memory")
  }
  defer { libdeflate_free_compressor(compressor) }
  return Array(unsafeUninitializedCapacity: libdeflate_zlib_compress_bound(compressor, input.count))
  { bytes, count in
    count = libdeflate_zlib_compress(compressor, input, input.count, bytes.baseAddress, bytes.count)
  }
}
