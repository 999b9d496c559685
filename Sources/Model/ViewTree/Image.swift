/// An image and how a view shows it, as in `UIImageView`.
public struct Image: Equatable, Sendable {
  /// How the middle of an image fills the space between its caps, as `UIImage.ResizingMode`.
  public enum ResizingMode: String, CaseIterable, Sendable {
    case tile, stretch
  }

  /// What a set or a symbol shows under some traits.
  package typealias Variant = (image: Image, isMirrored: Bool)

  /// A path, relative to the scene file, or a `data:` URI. The path may be that of an asset
  /// catalog's `.imageset` or `.symbolset` folder. Where no file has the name, it may be an SF
  /// Symbol's.
  @Verbatim public var source: String
  /// What plays in place of `source`.
  public var video: Video?
  /// What is drawn in the same way, with a warning, when `source` is empty, missing or broken.
  public var placeholder: String? {
    get { placeholderName?.wrappedValue }
    set { placeholderName = newValue?.verbatim }
  }
  private var placeholderName: Verbatim?
  /// How the image is laid in the bounds.
  public var contentMode: ContentMode
  /// The image's pixels per point.
  public var scale: Double = 1
  /// A colour that replaces the image's own, keeping its alpha.
  public var tintColor: Color?
  /// How an enlarged image is sampled.
  public var magnificationFilter = MagnificationFilter.linear
  /// The part of the image that shows, as fractions of its size. Beyond it, its edge repeats.
  public var contentsRect = Rect.unit
  /// The part that stretches, as fractions of what shows. The rest keeps its size.
  public var contentsCenter = Rect.unit
  /// The edges that keep their size, in points. They win over `contentsCenter`.
  public var capInsets: EdgeInsets?
  /// What is done between the `capInsets`.
  public var resizingMode = ResizingMode.tile
  /// The most pixels between the caps that show, where a set's slicing leaves the rest out.
  package var sliceCenter: Size?
  /// Where a file that moves has got to, in the tree of one frame.
  package var playing: Cue?
  /// Whether animations may show other parts of it, at other sizes, from frame to frame.
  package var isCarried = false

  /// Makes an image.
  public init(_ source: String, contentMode: ContentMode = .scaleToFill) {
    self.source = source
    self.contentMode = contentMode
  }

  /// The part that shows, in the pixels of a file of some size.
  package func part(ofPixels pixels: Size) -> Rect {
    Affine(a: pixels.width, d: pixels.height).apply(to: contentsRect)
  }

  /// The size in points of what shows, given that of its file.
  package func size(ofPixels pixels: Size) -> Size {
    let part = part(ofPixels: pixels)
    let whole = Size(width: part.width / scale, height: part.height / scale)
    guard let center = sliceCenter, let caps = capInsets else { return whole }
    return Size(
      width: min(whole.width, caps.left + center.width / scale + caps.right),
      height: min(whole.height, caps.top + center.height / scale + caps.bottom))
  }

  /// Whether `source` is the folder of an image set or a symbol set.
  package var isSet: Bool { source.hasSuffix(".imageset") || isSymbolSet }

  package var isSymbolSet: Bool { source.hasSuffix(".symbolset") }

  /// Whether the traits have a say in which file shows.
  package var followsTraits: Bool { isSet || (placeholder == nil && SystemSymbol(source) != nil) }
}

/// How an enlarged image is sampled.
public enum MagnificationFilter: String, CaseIterable, Sendable {
  case linear, nearest
}

/// How an image is laid in a view's bounds, as `UIView.ContentMode`.
public enum ContentMode: String, CaseIterable, Sendable {
  case scaleToFill, scaleAspectFit, scaleAspectFill, redraw
  case center, top, bottom, left, right, topLeft, topRight, bottomLeft, bottomRight

  /// Whether the image never reaches outside the bounds.
  package var staysInBounds: Bool {
    self == .scaleToFill || self == .scaleAspectFit || self == .redraw
  }

  /// Where an image of some size in points lies, in zero-origin coordinates.
  package func place(_ image: Size, in bounds: Size) -> Rect {
    let ratios = (bounds.width / image.width, bounds.height / image.height)
    let zoom: Double
    switch self {
    case .scaleToFill, .redraw: return Rect(size: bounds)
    case .scaleAspectFit: zoom = min(ratios.0, ratios.1)
    case .scaleAspectFill: zoom = max(ratios.0, ratios.1)
    default: zoom = 1
    }
    let size = Size(width: image.width * zoom, height: image.height * zoom)
    let x: Double =
      [.left, .topLeft, .bottomLeft].contains(self)
      ? 0 : [.right, .topRight, .bottomRight].contains(self) ? 1 : 0.5
    let y: Double =
      [.top, .topLeft, .topRight].contains(self)
      ? 0 : [.bottom, .bottomLeft, .bottomRight].contains(self) ? 1 : 0.5
    return Rect(
      origin: Point(x: (bounds.width - size.width) * x, y: (bounds.height - size.height) * y),
      size: size)
  }
}
