import Codecs
import FileAccess
import Pixels
import Typesetting
import ViewTree
import WorkerThreads

/// A stranger's SVG. It is read into a tree, mended and surveyed, and librsvg is given that tree.
/// So librsvg draws nothing that the survey has not seen.
package final class SVGImage: VectorDocument {
  package let cost: VectorCost
  package let warnings: [String]
  private let document: SVGDocument
  private let fonts: DrawingFonts
  private let lease: MemoryBudget.Lease

  package var size: Size { document.size }

  /// Whether a file starts as XML or as gzip does.
  package static func recognizes(_ file: FileBytes) -> Bool {
    // Before its first sign, XML may have a byte-order mark, spaces, and the zeros of UTF-16.
    let first = file.buffer.prefix(4096).first { (33...126).contains($0) }
    return file.isGzip || (first == UInt8(ascii: "<") && !ImageFile.recognizes(file))
  }

  package init(_ file: FileBytes, limits: Limits, budget: Budget) throws(RenderError) {
    let session = SVGSession(limits: limits, budget: budget)
    var text: [UInt8] = []
    cost = try DeepStack(levels: SVGGraph.deepest).run { () throws(RenderError) in
      do {
        let root = try Mender(file, in: session).mendedRoot()
        let cost = try SVGGraph(root).totalCost()
        root.write(to: &text)
        return cost
      } catch {
        throw RenderError(error)
      }
    }
    // The text lies in libxml2's buffer and in librsvg's tree as well.
    lease = try budget.lease(3 * Double(text.count))
    document = try SVGDocument(FileBytes(text))
    fonts = session.fonts
    warnings = session.warnings.sorted()
  }

  package func draw(on bitmap: Bitmap, by map: Affine) throws(RenderError) {
    guard cost.hasText else { return try document.draw(on: bitmap, by: map) }
    try fonts.asDefault { () throws(RenderError) in try document.draw(on: bitmap, by: map) }
  }
}

/// What a file shares with the drawings that it embeds.
final class SVGSession {
  let limits: Limits
  let budget: Budget
  let fonts = DrawingFonts()
  var warnings: Set<String> = []
  /// The memory of the tree, as it grows.
  var leases: [MemoryBudget.Lease] = []
  private var count = 0

  init(limits: Limits, budget: Budget) {
    self.limits = limits
    self.budget = budget
  }

  func spend(_ steps: Int) throws(RenderError) { try budget.spend(Double(steps), on: .vectors) }

  /// A name that nothing else in the tree has.
  func newName() -> String {
    count += 1
    return "viewraster-\(count)-"
  }
}
