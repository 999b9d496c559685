import CImageLibraries
import CPixels
import ViewTree

/// Writes a bitmap as an 8-bit sRGB PNG: RGB if it is opaque, RGBA if not.
package struct PNGEncoder: Sendable {
  private enum Filter: Int32, CaseIterable {
    case none = 0, left = 1, up = 2, paeth = 4
  }

  private let bitmap: Bitmap
  private let channels: Int
  private let workers: Workers
  /// What each value becomes, where channels are cut to fewer levels.
  private let quantized: [UInt8]?

  package init(_ bitmap: Bitmap, levels: Int = 256, workers: Workers) {
    self.bitmap = bitmap
    self.workers = workers
    channels = bitmap.isOpaque ? 3 : 4
    let step = 255 / Double(levels - 1)
    quantized = levels < 256 ? (0...255).map { UInt8(((Double($0) / step).rounded() * step).rounded()) } : nil
  }

  /// ISA-L on bands in parallel. Each band ends on a byte, so together they are one deflate stream.
  package func fast() throws -> [UInt8] {
    let bands = bitmap.bounds.bands(ofHeight: max(1, 400_000 / rowBytes))
    let pieces = try workers.map(bands) { band in
      let rows = filtered(band, .up)
      return (bytes: try Self.deflate(rows, isLast: band == bands.last), adler: isal_adler32(1, rows, UInt64(rows.count)), count: rows.count)
    }
    let adler = pieces.reduce(1) { Self.adler($0, followedBy: $1.adler, count: $1.count) }
    return file(stream: [[0x78, 0x01]] + pieces.map(\.bytes) + [adler.bigEndianBytes])
  }

  /// libdeflate, after a quick trial of each filter. It is about ten times slower and a sixth smaller.
  package func tight() throws -> [UInt8] {
    let bands = bitmap.bounds.bands(ofHeight: max(1, 400_000 / rowBytes))
    let trials = try workers.map(Filter.allCases) { filter in
      try bands.reduce(0) { try $0 + Self.deflate(filtered($1, filter), isLast: true).count }
    }
    let rows = filtered(bitmap.bounds, zip(Filter.allCases, trials).min { $0.1 < $1.1 }?.0 ?? .up)
    guard let compressor = libdeflate_alloc_compressor(9) else { throw RenderError(.system, "there is not enough memory") }
    defer { libdeflate_free_compressor(compressor) }
    let stream = [UInt8](unsafeUninitializedCapacity: libdeflate_zlib_compress_bound(compressor, rows.count)) { bytes, count in
      count = libdeflate_zlib_compress(compressor, rows, rows.count, bytes.baseAddress, bytes.count)
    }
    return file(stream: [stream])
  }

  private var rowBytes: Int { channels * bitmap.bounds.width }

  private func filtered(_ band: PixelRect, _ filter: Filter) -> [UInt8] {
    // Zeros before each row stand for the pixel to its left; the rest is room for the kernel's last vector.
    let (margin, rowBytes) = (64, rowBytes)
    let scratch = UnsafeMutablePointer<UInt8>.allocate(capacity: 2 * (rowBytes + 2 * margin))
    scratch.initialize(repeating: 0, count: 2 * (rowBytes + 2 * margin))
    defer { scratch.deallocate() }
    var (row, above) = (scratch + margin, scratch + rowBytes + 3 * margin)
    func export(_ y: Int) {
      swap(&row, &above)
      pixels_export_row(row, bitmap.row(y), bitmap.bounds.width, channels == 4)
      if let quantized { for index in 0..<rowBytes { row[index] = quantized[Int(row[index])] } }
    }
    if band.minY > bitmap.bounds.minY { export(band.minY - 1) }
    return Array(unsafeUninitializedCapacity: (rowBytes + 1) * band.height) { bytes, count in
      for y in band.minY..<band.maxY {
        export(y)
        bytes[count] = UInt8(filter.rawValue)
        pixels_png_filter(bytes.baseAddress! + count + 1, row, above, rowBytes, channels, filter.rawValue)
        count += rowBytes + 1
      }
    }
  }

  private static func deflate(_ input: [UInt8], isLast: Bool) throws -> [UInt8] {
    let stream = UnsafeMutablePointer<isal_zstream>.allocate(capacity: 1)
    let workspace = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: isal_level1_bytes)
    defer {
      stream.deallocate()
      workspace.deallocate()
    }
    isal_deflate_stateless_init(stream)
    (stream.pointee.level, stream.pointee.level_buf, stream.pointee.level_buf_size) = (1, workspace.baseAddress, UInt32(workspace.count))
    (stream.pointee.end_of_stream, stream.pointee.flush) = (isLast ? 1 : 0, UInt16(isLast ? NO_FLUSH : FULL_FLUSH))
    return try input.withUnsafeBufferPointer { input in
      try withUnsafeTemporaryAllocation(of: UInt8.self, capacity: input.count + input.count / 8 + 1024) { output in
        (stream.pointee.next_in, stream.pointee.avail_in) = (UnsafeMutablePointer(mutating: input.baseAddress), UInt32(input.count))
        (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, UInt32(output.count))
        guard isal_deflate_stateless(stream) == COMP_OK else { throw RenderError(.system, "ISA-L could not compress the picture") }
        return Array(output.prefix(Int(stream.pointee.total_out)))
      }
    }
  }

  /// The Adler-32 sum of two runs of bytes, from the sum of each.
  private static func adler(_ first: UInt32, followedBy second: UInt32, count: Int) -> UInt32 {
    let (modulus, low) = (65_521, Int(first & 0xFFFF) + 65_520)
    return UInt32((Int(first >> 16) + Int(second >> 16) + count * low) % modulus) << 16 | UInt32((low + Int(second & 0xFFFF)) % modulus)
  }

  private func file(stream: [[UInt8]]) -> [UInt8] {
    var bytes: [UInt8] = [0x89] + "PNG\r\n\u{1A}\n".utf8
    bytes.reserveCapacity(stream.reduce(128) { $0 + $1.count })
    func chunk(_ name: String, _ parts: [[UInt8]]) {
      bytes += UInt32(parts.reduce(0) { $0 + $1.count }).bigEndianBytes
      var crc: UInt32 = 0
      for part in [Array(name.utf8)] + parts {
        crc = crc32_gzip_refl(crc, part, UInt64(part.count))
        bytes += part
      }
      bytes += crc.bigEndianBytes
    }
    let (width, height) = (UInt32(bitmap.bounds.width), UInt32(bitmap.bounds.height))
    chunk("IHDR", [width.bigEndianBytes, height.bigEndianBytes, [8, channels == 4 ? 6 : 2, 0, 0, 0]])
    chunk("sRGB", [[0]])
    chunk("IDAT", stream)
    chunk("IEND", [])
    return bytes
  }
}

extension UInt32 {
  fileprivate var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian, Array.init) }
}
