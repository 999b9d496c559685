import Pixels
import RenderTree
import ViewTree

/// Gathers how much of each image a tree shows, and how large.
struct ImageNeeds: Sendable {
  private(set) var all: [ImageNeed] = []
  private var indicesBySource: [String: Int] = [:]

  /// The image's position in `all`. Nil if none of it shows.
  mutating func add(_ image: PlacedImage, through viewport: Viewport) -> Int? {
    let shown = image.frame.intersection(viewport.visible)
    guard !shown.isEmpty else { return nil }
    let stretch = viewport.stretch(in: shown)
    let scale = max(
      stretch.width * image.frame.width / image.pixelSize.width,
      stretch.height * image.frame.height / image.pixelSize.height)
    let part = Affine(from: image.frame, to: Rect(size: image.pixelSize)).apply(to: shown)
    guard let index = indicesBySource[image.source] else {
      indicesBySource[image.source] = all.count
      all.append(ImageNeed(source: image.source, place: image.place, part: part, scale: scale))
      return all.count - 1
    }
    all[index].part = all[index].part.union(part)
    all[index].scale = max(all[index].scale, scale)
    return index
  }
}
