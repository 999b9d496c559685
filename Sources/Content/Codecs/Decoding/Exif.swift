import CImageLibraries

/// What a block of EXIF says about how its image is shown.
struct Exif {
  private(set) var orientation = Orientation.upright
  /// Cameras that are set to Adobe RGB embed no profile.
  private(set) var calibration: Calibration?

  /// The block may start with "Exif", as in JPEG, or with its TIFF header, as in PNG and WebP.
  init(_ block: UnsafeBufferPointer<UInt8>) {
    guard !block.isEmpty else { return }
    let prefix = Array("Exif\0\0".utf8)
    let bytes = (block.starts(with: prefix) ? [] : prefix) + block
    guard let data = exif_data_new_from_data(bytes, UInt32(clamping: bytes.count)) else { return }
    defer { exif_data_unref(data) }
    func number(_ tag: ExifTag, in directory: ExifIfd) -> Int? {
      guard let entry = exif_entry(data, directory, tag)?.pointee,
        entry.format == EXIF_FORMAT_SHORT, entry.size >= 2
      else { return nil }
      return Int(exif_get_short(entry.data, exif_data_get_byte_order(data)))
    }
    orientation = Orientation(code: number(EXIF_TAG_ORIENTATION, in: EXIF_IFD_0) ?? 1)

    // DCF says Adobe RGB by the index "R03" and an uncalibrated space. A few makers write 2.
    let space = number(EXIF_TAG_COLOR_SPACE, in: EXIF_IFD_EXIF)
    let index = exif_entry(data, EXIF_IFD_INTEROPERABILITY, EXIF_TAG_INTEROPERABILITY_INDEX)?
      .pointee
    let name = UnsafeBufferPointer(start: index?.data, count: Int(index?.size ?? 0))
    if space == 2 || (space != 1 && name.starts(with: "R03".utf8)) { calibration = .adobeRGB }
  }
}
