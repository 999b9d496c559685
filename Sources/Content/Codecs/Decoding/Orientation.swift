import CImageLibraries
import ViewTree

/// EXIF's orientation. It becomes part of the map that an image is drawn by, so no pixels are moved
/// for it.
struct Orientation: Sendable {
  private var code = 1

  static let upright = Orientation()

  private init() {}

  /// The block may start with "Exif", as in JPEG, or with its TIFF header, as in PNG and WebP.
  init(exif block: UnsafeBufferPointer<UInt8>) {
    guard !block.isEmpty else { return }
    let prefix = Array("Exif\0\0".utf8)
    let bytes = (block.starts(with: prefix) ? [] : prefix) + block
    guard let data = exif_data_new_from_data(bytes, UInt32(clamping: bytes.count)) else { return }
    defer { exif_data_unref(data) }
    guard let entry = exif_orientation_entry(data)?.pointee, entry.format == EXIF_FORMAT_SHORT,
      entry.size >= 2
    else { return }
    code = Int(exif_get_short(entry.data, exif_data_get_byte_order(data)))
  }

  /// This orientation, followed by a turn of what it shows.
  func turned(quartersAnticlockwise count: Int) -> Orientation {
    (0..<count).reduce(self) { turned, _ in turned.following([8, 5, 6, 7, 4, 1, 2, 3]) }
  }

  /// This orientation, followed by a mirror of what it shows.
  func mirrored(leftToRight: Bool) -> Orientation {
    following(leftToRight ? [2, 1, 4, 3, 6, 5, 8, 7] : [4, 3, 2, 1, 8, 7, 6, 5])
  }

  /// `codes` says what each of the eight becomes.
  private func following(_ codes: [Int]) -> Orientation {
    var next = self
    next.code = codes[code.clamped(to: 1...8) - 1]
    return next
  }

  func uprightSize(of stored: Size) -> Size {
    (5...8).contains(code) ? Size(width: stored.height, height: stored.width) : stored
  }

  /// The map from the upright image to the stored one.
  func toStored(_ stored: Size) -> Affine {
    let width = stored.width
    let height = stored.height
    return switch code {
    case 2: Affine(a: -1, tx: width)
    case 3: Affine(a: -1, d: -1, tx: width, ty: height)
    case 4: Affine(d: -1, ty: height)
    case 5: Affine(a: 0, b: 1, c: 1, d: 0)
    case 6: Affine(a: 0, b: -1, c: 1, d: 0, ty: height)
    case 7: Affine(a: 0, b: -1, c: -1, d: 0, tx: width, ty: height)
    case 8: Affine(a: 0, b: 1, c: -1, d: 0, tx: width)
    default: .identity
    }
  }
}
