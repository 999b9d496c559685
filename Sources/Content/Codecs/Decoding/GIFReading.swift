import CImageLibraries
import FileAccess
import Pixels
import ViewTree

extension WholeImageReader {
  static func gif(_ file: FileBytes) throws(RenderError) -> WholeImageReader {
    let stream = try GIFStream(file)
    return WholeImageReader(header: ImageHeader(bounds: stream.screen, hasAlpha: true)) {
      bitmap throws(RenderError) in
      guard try stream.skipToFrame() else { throw .broken("GIF", "it has no frame") }
      try stream.readFrame(into: bitmap)
      return (try? stream.skipToFrame()) == true
    }
  }
}

/// giflib's records, read one at a time so that only the first frame is decoded.
private final class GIFStream {
  private let file: FileBytes
  private var position = 0
  private var gif: UnsafeMutablePointer<GifFileType>!
  private var transparentIndex = -1

  init(_ file: FileBytes) throws(RenderError) {
    self.file = file
    var code: Int32 = 0
    let supply: InputFunc = { gif, bytes, wanted in
      guard let owner = gif?.pointee.UserData else { return 0 }
      let stream = Unmanaged<GIFStream>.fromOpaque(owner).takeUnretainedValue()
      let count = UnsafeMutableBufferPointer(start: bytes, count: Int(wanted))
        .update(fromContentsOf: stream.file.buffer.dropFirst(stream.position).prefix(Int(wanted)))
      stream.position += count
      return Int32(count)
    }
    gif = DGifOpen(Unmanaged.passUnretained(self).toOpaque(), supply, &code)
    guard gif != nil else { throw failure(code) }
  }

  deinit { if gif != nil { DGifCloseFile(gif, nil) } }

  var screen: PixelRect {
    PixelRect(width: Int(gif.pointee.SWidth), height: Int(gif.pointee.SHeight))
  }

  /// False at the end of the file.
  func skipToFrame() throws(RenderError) -> Bool {
    var record = UNDEFINED_RECORD_TYPE
    while true {
      try check(DGifGetRecordType(gif, &record))
      guard record == EXTENSION_RECORD_TYPE else { return record == IMAGE_DESC_RECORD_TYPE }
      var code: Int32 = 0
      var block: UnsafeMutablePointer<GifByteType>?
      try check(DGifGetExtension(gif, &code, &block))
      var control = GraphicsControlBlock()
      if code == GRAPHICS_EXT_FUNC_CODE, let block,
        DGifExtensionToGCB(Int(block[0]), block + 1, &control) == GIF_OK
      {
        transparentIndex = Int(control.TransparentColor)
      }
      while block != nil { try check(DGifGetExtensionNext(gif, &block)) }
    }
  }

  func readFrame(into bitmap: Bitmap) throws(RenderError) {
    try check(DGifGetImageDesc(gif))
    let frame = gif.pointee.Image
    guard let map = (frame.ColorMap ?? gif.pointee.SColorMap)?.pointee else {
      throw .broken("GIF", "it has no palette")
    }
    let left = Int(frame.Left)
    let top = Int(frame.Top)
    let width = Int(frame.Width)
    let height = Int(frame.Height)
    guard width > 0, width * height <= 4 * Int(screen.area) else {
      throw .broken("GIF", "its frame does not fit its canvas")
    }
    let palette: [UInt32] = (0..<256).map { index in
      guard index != transparentIndex, index < map.ColorCount else { return 0 }
      let color = map.Colors[index]
      return 0xFF00_0000 | UInt32(color.Red) << 16 | UInt32(color.Green) << 8 | UInt32(color.Blue)
    }
    var line = [GifPixelType](repeating: 0, count: width)
    for (first, step) in frame.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)] {
      for y in stride(from: top + first, to: top + height, by: step) {
        try check(DGifGetLine(gif, &line, frame.Width))
        guard y < screen.maxY else { continue }
        for x in stride(from: left, to: min(left + width, screen.maxX), by: 1) {
          bitmap.row(y)[x] = palette[Int(line[x - left])]
        }
      }
    }
  }

  private func check(_ status: Int32) throws(RenderError) {
    guard status == GIF_OK else { throw failure(gif.pointee.Error) }
  }

  private func failure(_ code: Int32) -> RenderError {
    .broken(
      "GIF",
      position == file.buffer.count
        ? "the file is cut off"
        : GifErrorString(code).map { String(cString: $0) } ?? "it is damaged")
  }
}
