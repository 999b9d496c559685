import Pixels
import RenderTree
import ViewTree

/// Gathers how much of each image a tree shows, and how large.
struct ImageNeeds: Sendable {
  private(set) var all: [ImageNeed] = []
  private var indices: [ImageNeed.Key: Int] = [:]

  /// The image's position in `all`. Nil if none of it shows.
  mutating func add(_ image: PlacedImage, through viewport: Viewport) -> Int? {
    let shown = image.edges.intersection(viewport.visible)
    guard !shown.isEmpty else { return nil }
    let whole = Rect(size: image.file.size)
    let stretch = viewport.stretch(in: shown)
    let points = image.pointsPerPixel
    var scale = Size(width: stretch.width * points.width, height: stretch.height * points.height)
    var part = whole.nearestPart(to: image.pixels(showingIn: shown))
    let steady = Self.steadyScale(for: image, atLeast: max(scale.width, scale.height))
    if let steady {
      scale = Size(width: steady, height: steady)
      part = whole
    }
    let placing = steady == nil ? viewport.toPixels.affine : nil
    let grid = image.file.isVector ? Self.grid(for: image, scale: scale, placedBy: placing) : nil
    let need = ImageNeed(
      ImageNeed.Key(source: image.source, grid: grid, cue: image.cue), place: image.place,
      part: part, scale: max(scale.width, scale.height))
    guard let index = indices[need.key] else {
      indices[need.key] = all.count
      all.append(need)
      return all.count - 1
    }
    all[index].part = all[index].part.union(need.part)
    all[index].scale = max(all[index].scale, need.scale)
    return index
  }

  /// An image that is moved about is decoded whole and at a power of two, so that many frames share
  /// its texture. Nil for any other, and where that texture would be huge.
  private static func steadyScale(for image: PlacedImage, atLeast scale: Double) -> Double? {
    guard image.isCarried, scale.isNormal else { return nil }
    let power = scale.significand == 1 ? scale : 2 * scale.binade
    let steady = image.file.isVector ? power : min(power, 1)
    let pixels = image.file.size.width * image.file.size.height * steady * steady
    return pixels < (image.file.isVector ? 4e6 : 50e6) ? steady : nil
  }

  /// An upright vector image is drawn in the output's own pixels. Any other is drawn finer, so that
  /// sampling it softens it little.
  private static func grid(for image: PlacedImage, scale: Size, placedBy toPixels: Affine?)
    -> Affine
  {
    let size = image.file.size
    let toView = Affine(from: Rect(size: size), to: image.frame)
    if image.slices == nil, let map = toPixels.map(toView.then),
      map.b == 0, map.c == 0, map.a > 0, map.d > 0
    {
      func phase(_ offset: Double) -> Double {
        (offset - (offset + 1e-5).rounded(.down)).rounded(places: 4)
      }
      return Affine(a: map.a, d: map.d, tx: phase(map.tx), ty: phase(map.ty))
    }
    // At twice as fine, it would be halved before it is sampled.
    let fineness = size.width * scale.width * size.height * scale.height < 4e6 ? 1.9 : 1
    func fitted(_ length: Double, _ scale: Double) -> Double {
      max(1, (length * scale * fineness).rounded(.down)) / length
    }
    return Affine(a: fitted(size.width, scale.width), d: fitted(size.height, scale.height))
  }
}

extension PlacedImage {
  /// The points to a pixel along each axis. Caps and tiles have a scale of their own.
  fileprivate var pointsPerPixel: Size {
    let even = Size(width: frame.width / file.size.width, height: frame.height / file.size.height)
    func most(_ spans: [ImageSlices.Span], _ even: Double) -> Double {
      let own = spans.first { $0.period != nil }?.scale
      return own ?? max(even, spans.map(\.scale).min() ?? 0)
    }
    guard let slices else { return even }
    return Size(width: most(slices.columns, even.width), height: most(slices.rows, even.height))
  }

  /// The image's pixels that show in a rectangle of the view.
  fileprivate func pixels(showingIn rect: Rect) -> Rect {
    if slices != nil, let crop { return crop }
    return Affine(from: frame, to: Rect(size: file.size)).apply(to: rect)
  }
}

extension Rect {
  /// What it has of another rectangle, or else the sliver of its edge that is nearest to it.
  fileprivate func nearestPart(to other: Rect) -> Rect {
    let sliver = Swift.min(width, height, 1) / 1000
    return Rect(
      minX: other.minX.clamped(to: minX...maxX - sliver),
      minY: other.minY.clamped(to: minY...maxY - sliver),
      maxX: other.maxX.clamped(to: minX + sliver...maxX),
      maxY: other.maxY.clamped(to: minY + sliver...maxY))
  }
}
