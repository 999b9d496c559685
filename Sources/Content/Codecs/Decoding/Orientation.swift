import ViewTree

/// EXIF's orientation. It becomes part of the map that an image is drawn by, so no pixels are moved
/// for it.
struct Orientation: Sendable {
  let code: Int

  static let upright = Orientation(code: 1)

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
    Orientation(code: codes[code.clamped(to: 1...8) - 1])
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
