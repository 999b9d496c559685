import Codecs
import Foundation
import Pixels
import ViewRaster
import WorkerThreads

/// An image in memory, as a file or as pixels. Each is made from the other when it is first needed.
package final class StoredImage: Sendable {
  package let facts: ImageFacts
  private let knownFile = Locked<(name: String, data: Data)?>(nil)
  private let knownBitmap = Locked<Bitmap?>(nil)

  package init(_ bitmap: Bitmap) {
    facts = ImageFacts(size: bitmap.bounds.rect.size, isOpaque: bitmap.isOpaque)
    knownBitmap.withLock { $0 = bitmap }
  }

  /// Reads the header. Gives nil, with a report, for a file that is no image.
  package init?(data: Data) {
    let file = Self.named(data)
    let renderer = Host.settings.renderer
    let loader = AssetLoader(
      provider: [file.name: data], downloads: nil, origin: nil, limits: renderer.limits)
    let store = ImageStore(loader: loader, cache: renderer.cache)
    guard let facts = Host.attempt({ try store.facts(of: file.name, budget: $0) }) else {
      return nil
    }
    self.facts = facts
    knownFile.withLock { $0 = file }
  }

  convenience init?(contentsOfFile path: String) {
    guard let data = FileManager.default.contents(atPath: path) else { return nil }
    self.init(data: data)
  }

  /// The file, with the name that scenes have for it.
  package var file: (name: String, data: Data) {
    knownFile.withLock { known in
      let file = known ?? Self.named(knownBitmap.withLock { $0 }.flatMap(Self.png) ?? Data())
      known = file
      return file
    }
  }

  /// Upright and premultiplied. Nil, with a report, if the file proves broken.
  package var bitmap: Bitmap? {
    if let known = knownBitmap.withLock({ $0 }) { return known }
    let (name, data) = file
    var view = View(frame: Rect(size: facts.size))
    view.image = Image(name)
    let bitmap = Host.picture(of: view, assets: [name: data], scale: 1)?.bitmap
    knownBitmap.withLock { $0 = bitmap }
    return bitmap
  }

  package static func png(of bitmap: Bitmap) -> Data? {
    Host.attempt { _ in Data(try PNGEncoder(bitmap, workers: Workers()).fast()) }
  }

  package static func jpeg(of bitmap: Bitmap, quality: Double) -> Data? {
    let percent = Int(saturating: (100 * quality).rounded()).clamped(to: 1...100)
    return Host.attempt { _ in
      Data(try BandedPicture(bitmap).jpeg(quality: percent, workers: Workers()))
    }
  }

  private static func named(_ data: Data) -> (name: String, data: Data) {
    (data.withUnsafeBytes { String(naming: "image", withContent: $0) }, data)
  }
}
