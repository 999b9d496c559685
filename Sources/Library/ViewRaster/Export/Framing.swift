import Pixels

/// Where a rectangle of points lies in the output.
struct Framing: Equatable {
  /// `canvas` is in points.
  let canvas: Rect
  let toPixels: Affine
  /// The whole output.
  let bounds: PixelRect
  /// The part of the output that the scene may paint: not the margin, the room for the outline or
  /// the padding.
  let content: PixelRect
  /// Whether a blurred copy of the picture lies behind it.
  private(set) var hasBackdrop = false

  init(_ canvas: Rect, fit: ExportOptions.Fit, settings: ExportSettings, limits: Limits)
    throws(RenderError)
  {
    guard !canvas.isEmpty else {
      throw RenderError(.scene, "the canvas is empty: give the scene a size, or the root a frame")
    }
    let border = Double(settings.border)
    let (width, height): (Double?, Double?) =
      switch settings.size {
      case .scale: (nil, nil)
      case .longestSide(let side): canvas.width >= canvas.height ? (side, nil) : (nil, side)
      case .sides(let width, let height): (width, height)
      }
    let fitting = [
      width.map { ($0 - 2 * border) / canvas.width },
      height.map { ($0 - 2 * border) / canvas.height },
    ].compactMap { $0 }
    let scale = settings.size.scale ?? (fit == .cover ? fitting.max() : fitting.min()) ?? 0
    guard scale > 0 else { throw RenderError(.scene, "expected a scale above 0") }

    let scaled = canvas.size * scale
    guard (scaled.width * scaled.height).isFinite else {
      throw RenderError(
        .limit,
        "the output would be far past the limit of \(limits.outputPixels.grouped) pixels in all")
    }
    func side(_ length: Double) -> Double {
      max(1, (length - 1e-6 - 1e-7 * length).rounded(.up)) + 2 * border
    }
    let size = Size(width: width ?? side(scaled.width), height: height ?? side(scaled.height))
    try Self.check(size, format: settings.format, limits: limits)
    // A side that was only rounded up to a pixel starts on one, as it does when it is not given.
    func start(spare: Double) -> Double {
      (0..<1).contains(spare - 2 * border) ? border : spare / 2
    }
    let corner = Point(
      x: width == nil ? border : start(spare: size.width - scaled.width),
      y: height == nil ? border : start(spare: size.height - scaled.height))
    self.canvas = canvas
    toPixels = Affine(translation: -canvas.origin).then(Affine(scale: scale)).translated(by: corner)
    bounds = PixelRect(width: Int(size.width), height: Int(size.height))
    content = PixelRect(covering: Rect(origin: corner, size: scaled)).intersection(
      bounds.outset(x: -settings.border, y: -settings.border))
    hasBackdrop = fit == .backdrop && width != nil && height != nil
  }

  /// All of a bitmap, with one point to the pixel.
  init(pixels: PixelRect) {
    canvas = pixels.rect
    toPixels = .identity
    bounds = pixels
    content = pixels
  }

  private static func check(_ size: Size, format: ImageFormat, limits: Limits) throws(RenderError) {
    let output =
      "the output would be \(size.width.compactDescription) × \(size.height.compactDescription) pixels"
    let longest = min(limits.outputSide, format.longestSide ?? Limits.longestSide)
    guard size.width <= Double(longest), size.height <= Double(longest) else {
      let cause = format.longestSide == nil ? "" : " for " + format.traits.title
      throw RenderError(
        .limit, "\(output), past the limit of \(longest.grouped) pixels a side" + cause)
    }
    guard size.width * size.height <= Double(limits.outputPixels) else {
      throw RenderError(
        .limit, "\(output), past the limit of \(limits.outputPixels.grouped) pixels in all")
    }
  }
}
