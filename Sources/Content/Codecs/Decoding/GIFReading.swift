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

/// giflib's records, read one at a time so that only the frames that are wanted are decoded.
final class GIFStream {
  private let file: FileBytes
  private var position = 0
  private var gif: UnsafeMutablePointer<GifFileType>!
  /// What the extension before the current frame says.
  private var control = GIFStream.noControl
  /// A file that says nothing plays once.
  private var plays = 1

  private static let noControl = GraphicsControlBlock(
    DisposalMode: 0, UserInputFlag: false, DelayTime: 0, TransparentColor: -1)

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

  /// Passes over the whole file. A last frame that is cut off is an error.
  func reel(limits: Limits) throws(RenderError) -> Reel? {
    var frames: [ReelFrame] = []
    // Many files lack the mark of their end.
    while case let start = position, start < file.buffer.count, try skipToFrame() {
      let place = try readPlace()
      var block: UnsafeMutablePointer<GifByteType>?
      repeat { try check(DGifGetCodeNext(gif, &block)) } while block != nil
      let disposal: ReelFrame.Disposal =
        [DISPOSE_BACKGROUND: .clear, DISPOSE_PREVIOUS: .restore][control.DisposalMode] ?? .keep
      // Old tools wrote one hundredth to mean no delay, and players still read a GIF so.
      let delay = control.DelayTime > 1 ? Double(control.DelayTime) / 100 : 0
      frames.append(
        ReelFrame(place: place, delay: delay, blends: true, disposal: disposal) {
          bitmap, _ throws(RenderError) in
          self.position = start
          if try self.skipToFrame() { try self.readFrame(into: bitmap) }
        })
      try limits.check(imageFrames: frames.count)
    }
    return Reel(frames, on: screen, plays: plays)
  }

  /// Gives false at the end of the file.
  fileprivate func skipToFrame() throws(RenderError) -> Bool {
    control = Self.noControl
    var record = UNDEFINED_RECORD_TYPE
    while true {
      try check(DGifGetRecordType(gif, &record))
      guard record == EXTENSION_RECORD_TYPE else { return record == IMAGE_DESC_RECORD_TYPE }
      var code: Int32 = 0
      var block: UnsafeMutablePointer<GifByteType>?
      try check(DGifGetExtension(gif, &code, &block))
      if code == GRAPHICS_EXT_FUNC_CODE, let block {
        DGifExtensionToGCB(Int(block[0]), block + 1, &control)
      }
      let name = UnsafeBufferPointer(start: block?.successor(), count: Int(block?[0] ?? 0))
      let isLoop = ["NETSCAPE2.0", "ANIMEXTS1.0"].contains { name.elementsEqual($0.utf8) }
      while block != nil {
        try check(DGifGetExtensionNext(gif, &block))
        guard isLoop, let block, block[0] >= 3, block[1] == 1 else { continue }
        // The file counts the plays after the first, and 0 is for ever.
        let repeats = Int(block[2]) | Int(block[3]) << 8
        plays = repeats == 0 ? 0 : repeats + 1
      }
    }
  }

  private func readPlace() throws(RenderError) -> PixelRect {
    try check(DGifGetImageHeader(gif))
    let frame = gif.pointee.Image
    let size = PixelRect(width: Int(frame.Width), height: Int(frame.Height))
    guard size.width > 0, size.area <= 4 * screen.area else {
      throw .broken("GIF", "its frame does not fit its canvas")
    }
    return size.offset(x: Int(frame.Left), y: Int(frame.Top))
  }

  /// The bitmap is the screen, or the frame's own place.
  fileprivate func readFrame(into bitmap: Bitmap) throws(RenderError) {
    let place = try readPlace()
    let frame = gif.pointee.Image
    guard let map = (frame.ColorMap ?? gif.pointee.SColorMap)?.pointee else {
      throw .broken("GIF", "it has no palette")
    }
    let palette: [UInt32] = (0..<256).map { index in
      guard index != control.TransparentColor, index < map.ColorCount else { return 0 }
      let color = map.Colors[index]
      return 0xFF00_0000 | UInt32(color.Red) << 16 | UInt32(color.Green) << 8 | UInt32(color.Blue)
    }
    let shown = place.intersection(bitmap.bounds)
    var line = [GifPixelType](repeating: 0, count: place.width)
    for (first, step) in frame.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)] {
      for y in stride(from: place.minY + first, to: place.maxY, by: step) {
        try check(DGifGetLine(gif, &line, frame.Width))
        guard y < shown.maxY else { continue }
        let row = bitmap.row(y) + shown.minX - bitmap.bounds.minX
        for x in 0..<shown.width { row[x] = palette[Int(line[x])] }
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
