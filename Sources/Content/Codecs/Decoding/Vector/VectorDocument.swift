import Budgeting
import FileAccess
import Pixels
import ViewTree

/// A drawing that is open in its library, which cannot be interrupted. One thread uses it at a
/// time.
package protocol VectorDocument: AnyObject {
  /// `size` is in its own units.
  var size: Size { get }
  /// What drawing it is foreseen to take.
  var cost: VectorCost { get }
  /// How it falls short of its file. Each goes on from "the image NAME".
  var warnings: [String] { get }
  /// `map` leads from its own units to the bitmap, and neither turns nor mirrors.
  func draw(on bitmap: Bitmap, by map: Affine) throws(RenderError)
}

/// What it takes to draw a vector image, or a part of one.
package struct VectorCost: Sendable {
  /// The steps that it takes at any size.
  package var steps = 0.0
  /// The further steps for each pixel.
  package var stepsPerPixel = 0.0
  /// The most bitmaps of the full size that it holds at once.
  package var layers = 0.0
  /// The area of all tiles of its patterns, and of the largest, in its own units. Each is drawn whole.
  package var tileArea = 0.0, largestTileArea = 0.0
  package var hasText = false
}

extension FileBytes {
  /// Opens an SVG or a PDF, which is told by its content. Nil for any other file.
  package func vectorDocument(limits: Limits, budget: Budget) throws(RenderError)
    -> (any VectorDocument)?
  {
    if buffer.starts(with: "%PDF-".utf8) { return try PDFDocument(self, budget: budget) }
    // Before its first sign, XML may have a byte-order mark, spaces, and the zeros of UTF-16.
    let first = buffer.prefix(4096).first { (33...126).contains($0) }
    // The first bytes of a JPEG or a HEIF file could pass for those.
    let isPhoto =
      buffer.starts(with: [0xFF, 0xD8]) || buffer.dropFirst(4).starts(with: "ftyp".utf8)
    guard first == UInt8(ascii: "<"), !isPhoto else { return nil }
    return try SVGDocument(self, cost: SVGSurvey.cost(of: self, limits: limits, budget: budget))
  }
}
