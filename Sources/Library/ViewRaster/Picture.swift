import FileAccess
import Pixels

/// The pixels of a scene, in 8 bits.
public struct Picture: Sendable {
  /// The pixels, premultiplied.
  package let bitmap: Bitmap
  /// The map from the pixels to the window's points, or nil if the picture shows a view alone.
  package let toWindow: Affine?
  /// What reading, layout and drawing had to warn about.
  public internal(set) var warnings: [Diagnostic]

  /// The width, in pixels.
  public var width: Int { bitmap.bounds.width }
  /// The height, in pixels.
  public var height: Int { bitmap.bounds.height }
  /// What the values mean.
  public var colorSpace: Color.Space { bitmap.colorSpace }
  /// Red, green, blue and straight alpha, row by row from the top left. Each use makes a new copy.
  public var rgba: [UInt8] { bitmap.rgba }
}
