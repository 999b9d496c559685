import Hosting
import ViewTree

public typealias _ImageLiteralType = UIImage

open class UIImage: NSObject, _ExpressibleByImageLiteral, @unchecked Sendable {
  public enum Orientation: Int, Sendable {
    case up, down, left, right, upMirrored, downMirrored, leftMirrored, rightMirrored
  }
  public enum RenderingMode: Int, Sendable { case automatic, alwaysOriginal, alwaysTemplate }
  public enum ResizingMode: Int, Sendable { case tile, stretch }

  struct Content {
    /// The picture upright, and as `cgImage` gives it.
    var upright, raw: StoredImage?
    /// How it is shown, without its source.
    var style = Image("")
    var orientation = Orientation.up
    var renderingMode = RenderingMode.automatic
    var alignmentRectInsets = UIEdgeInsets.zero
    var tint: UIColor?
    /// `symbol` is nil for an image that is none.
    var symbol: SymbolConfiguration?
  }

  private let content: Content
  /// The set's files for the light and the dark appearance, if they differ.
  private let variants: [Content]

  private init(_ content: Content, variants: [Content] = []) {
    (self.content, self.variants) = (content, variants)
  }

  public override convenience init() { self.init(Content()) }
  public convenience init(cgImage: CGImage) {
    self.init(cgImage: cgImage, scale: 1, orientation: .up)
  }
  public convenience init?(data: Data) { self.init(data: data, scale: 1) }
  public convenience init?(named name: String) {
    self.init(named: name, in: nil, compatibleWith: nil)
  }

  public convenience init(cgImage: CGImage, scale: CGFloat, orientation: Orientation) {
    var content = Content(
      upright: cgImage.turned(from: orientation)?.stored, raw: cgImage.stored,
      orientation: orientation)
    if scale > 0, scale.isFinite { content.style.scale = scale }
    self.init(content)
  }

  /// The file's own orientation is applied, so the image and its `cgImage` are upright.
  public convenience init?(data: Data, scale: CGFloat) {
    guard let stored = StoredImage(data: data) else { return nil }
    self.init(cgImage: CGImage(stored), scale: scale, orientation: .up)
  }

  public convenience init?(contentsOfFile path: String) {
    guard let found = Resources.image(atPath: path) else { return nil }
    self.init(Content(found))
  }

  public convenience init?(
    named name: String, in bundle: Bundle?, compatibleWith traitCollection: UITraitCollection?
  ) {
    let both = Appearance.allCases.compactMap { appearance in
      var traits = Host.settings.traits
      traits.appearance = appearance
      return Resources.image(named: name, in: bundle, for: traits)
    }
    guard both.count == 2 else {
      Host.report("there is no image named \(name.quoted); give its folder to UIHost.addResources")
      return nil
    }
    let variants = both.map(Content.init)
    let isDark = (traitCollection ?? .current).appearance == .dark
    self.init(
      variants[isDark ? 1 : 0],
      variants: both[0].style.source == both[1].style.source ? [] : variants)
  }

  /// A likeness of one of the commonest SF Symbols.
  public convenience init?(systemName name: String) {
    self.init(systemName: name, withConfiguration: nil)
  }

  public convenience init?(systemName name: String, withConfiguration configuration: Configuration?)
  {
    guard
      let found = SystemSymbol(name, direction: Host.settings.traits.direction).flatMap(
        Resources.likeness)
    else {
      Host.report("the SF Symbol \(name.quoted) has no likeness")
      return nil
    }
    self.init(UIImage(Content(found)).withConfiguration(configuration ?? Configuration()).content)
  }

  /// A missing image is empty, where iOS would end the program.
  public required convenience init(imageLiteralResourceName name: String) {
    let image = UIImage(named: name)
    self.init(image?.content ?? Content(), variants: image?.variants ?? [])
  }

  open var size: CGSize {
    CGSize(content.style.size(ofPixels: content.upright?.facts.size ?? .zero))
  }
  open var scale: CGFloat { content.style.scale }
  open var cgImage: CGImage? { content.raw.map(CGImage.init) }
  open var imageOrientation: Orientation { content.orientation }
  open var renderingMode: RenderingMode { content.renderingMode }
  open var capInsets: UIEdgeInsets { UIEdgeInsets(content.style.capInsets ?? EdgeInsets()) }
  open var resizingMode: ResizingMode {
    content.style.capInsets != nil && content.style.resizingMode == .tile ? .tile : .stretch
  }
  open var alignmentRectInsets: UIEdgeInsets { content.alignmentRectInsets }
  open var imageAsset: UIImageAsset? {
    variants.isEmpty ? nil : UIImageAsset(variants.map { UIImage($0, variants: variants) })
  }

  open var isSymbolImage: Bool { content.symbol != nil }

  open func withConfiguration(_ configuration: Configuration) -> UIImage {
    changed {
      $0.symbol = $0.symbol?.applying(configuration)
      $0.style.scale = $0.symbol?.imageScale ?? $0.style.scale
    }
  }
  open func applyingSymbolConfiguration(_ configuration: SymbolConfiguration) -> UIImage? {
    isSymbolImage ? withConfiguration(configuration) : nil
  }
  open func withRenderingMode(_ mode: RenderingMode) -> UIImage {
    changed { $0.renderingMode = mode }
  }
  open func withAlignmentRectInsets(_ insets: UIEdgeInsets) -> UIImage {
    changed { $0.alignmentRectInsets = insets }
  }
  open func withTintColor(_ color: UIColor) -> UIImage { changed { $0.tint = color } }
  open func withTintColor(_ color: UIColor, renderingMode: RenderingMode) -> UIImage {
    withTintColor(color).withRenderingMode(renderingMode)
  }
  open func resizableImage(withCapInsets insets: UIEdgeInsets) -> UIImage {
    resizableImage(withCapInsets: insets, resizingMode: .tile)
  }

  open func resizableImage(withCapInsets insets: UIEdgeInsets, resizingMode: ResizingMode)
    -> UIImage
  {
    changed {
      $0.style.capInsets = insets.value.combined(with: EdgeInsets(), by: max)
      $0.style.resizingMode = resizingMode == .tile ? .tile : .stretch
    }
  }

  open func withHorizontallyFlippedOrientation() -> UIImage {
    let mirrors: [Orientation] = [
      .upMirrored, .downMirrored, .rightMirrored, .leftMirrored, .up, .down, .right, .left,
    ]
    return changed {
      $0.orientation = mirrors[$0.orientation.rawValue]
      $0.upright = $0.upright.flatMap { CGImage($0).turned(from: .upMirrored)?.stored }
    }
  }

  open func draw(at point: CGPoint) { draw(at: point, blendMode: .normal, alpha: 1) }
  open func draw(in rect: CGRect) { draw(in: rect, blendMode: .normal, alpha: 1) }

  open func draw(at point: CGPoint, blendMode: CGBlendMode, alpha: CGFloat) {
    draw(in: CGRect(origin: point, size: size), blendMode: blendMode, alpha: alpha)
  }

  /// A template has the context's fill colour.
  open func draw(in rect: CGRect, blendMode: CGBlendMode, alpha: CGFloat) {
    var (view, assets) = (View(), [String: Data]())
    view.image = sceneImage(assets: &assets)
    guard let context = UIGraphicsGetCurrentContext(), view.image != nil else { return }
    if renderingMode == .alwaysTemplate, content.tint == nil {
      view.image?.tintColor = context.fillColor
    }
    context.saveGState()
    context.setBlendMode(blendMode)
    context.setAlpha(alpha)
    context.draw(view, in: rect.value, assets: assets)
    context.restoreGState()
  }

  public func pngData() -> Data? { painted?.bitmap.flatMap(StoredImage.png) }
  public func jpegData(compressionQuality: CGFloat) -> Data? {
    painted?.bitmap.flatMap { StoredImage.jpeg(of: $0, quality: compressionQuality) }
  }

  open override func isEqual(_ object: Any?) -> Bool {
    guard let other = (object as? UIImage)?.content else { return false }
    return other.upright === content.upright && other.style == content.style
      && other.renderingMode == renderingMode && other.tint == content.tint
  }

  open override var hash: Int { content.upright.map(ObjectIdentifier.init).hashValue }

  /// The image as a scene shows it. Its file joins the assets as it is, so a vector stays one.
  package func sceneImage(assets: inout [String: Data]) -> Image? {
    guard let (name, data) = content.upright?.file else { return nil }
    assets[name] = data
    var image = content.style
    (image.source, image.tintColor) = (name, content.tint?.cgColor.value)
    return image
  }

  private var painted: StoredImage? {
    guard content.tint != nil else { return content.upright }
    let format = UIGraphicsImageRendererFormat()
    format.scale = scale
    return UIGraphicsImageRenderer(size: size, format: format).image { _ in draw(at: .zero) }
      .content.upright
  }

  private func changed(_ change: (inout Content) -> Void) -> UIImage {
    var all = [content] + variants
    for index in all.indices { change(&all[index]) }
    return UIImage(all[0], variants: Array(all[1...]))
  }
}

extension UIImage.Content {
  /// Xcode cuts the spare middle out of a sliced image, and so does this.
  fileprivate init(_ named: Resources.NamedImage) {
    self.init(upright: named.stored, raw: named.stored, style: named.style)
    renderingMode = named.isTemplate.map { $0 ? .alwaysTemplate : .alwaysOriginal } ?? .automatic
    if named.isSymbol { symbol = .unspecified }
    if named.isMirrored { upright = CGImage(named.stored).turned(from: .upMirrored)?.stored }
    guard style.sliceCenter != nil else { return }
    let (name, data) = named.stored.file
    var view = View(frame: Rect(size: style.size(ofPixels: named.stored.facts.size)))
    view.image = style
    view.image?.source = name
    upright = Host.picture(of: view, assets: [name: data], scale: style.scale).map {
      StoredImage($0.bitmap)
    }
    (raw, style.sliceCenter) = (upright, nil)
  }
}

extension CGImage {
  /// The picture that an orientation makes of these pixels.
  fileprivate func turned(from orientation: UIImage.Orientation) -> CGImage? {
    guard orientation != .up else { return self }
    let axes: [[Double]] = [
      [1, 0, 0, 1], [-1, 0, 0, -1], [0, -1, 1, 0], [0, 1, -1, 0], [-1, 0, 0, 1], [1, 0, 0, -1],
      [0, 1, 1, 0], [0, -1, -1, 0],
    ]
    let own = axes[orientation.rawValue]
    let turn = CGAffineTransform(own[0], own[1], own[2], own[3], 0, 0)
    let frame = CGRect(x: 0, y: -height, width: width, height: height)
    let context = CGContext(
      bounds: frame.applying(turn.scaledBy(x: 1, y: -1)), scale: 1, isOpaque: false)
    context?.concatenate(turn.scaledBy(x: 1, y: -1))
    context?.draw(self, in: frame)
    return context?.makeImage()
  }
}
