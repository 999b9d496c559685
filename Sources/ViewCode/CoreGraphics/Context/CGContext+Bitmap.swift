import Hosting
import Pixels
import ViewTree

/// The pixels of a bitmap context. They are only a recording until a program can look at their
/// memory. From then on each call is painted at once, since it may read or write there at any time.
final class BitmapStore {
  let layout: PixelLayout
  private(set) var memory: UnsafeMutableRawPointer?
  private var ownsMemory = false

  init(_ layout: PixelLayout, memory: UnsafeMutableRawPointer?) {
    (self.layout, self.memory) = (layout, memory)
  }

  func allocate() { (memory, ownsMemory) = (calloc(layout.byteCount, 1), true) }

  deinit { if ownsMemory { free(memory) } }
}

extension CGContext {
  public convenience init?(
    data: UnsafeMutableRawPointer?, width: Int, height: Int, bitsPerComponent: Int,
    bytesPerRow: Int,
    space: CGColorSpace, bitmapInfo: UInt32
  ) {
    let layout = PixelLayout(
      width: width, height: height, bitsPerComponent: bitsPerComponent, bytesPerRow: bytesPerRow,
      space: space,
      info: CGBitmapInfo(rawValue: bitmapInfo))
    guard let layout, !layout.isStraight else {
      Host.report(
        "a bitmap context needs a size, and 8 bits of grey, of alpha, or of premultiplied or opaque sRGB"
      )
      return nil
    }
    self.init(
      recordingIn: Rect(size: Size(width: Double(width), height: Double(height))), scale: 1,
      isFlipped: true)
    store = BitmapStore(layout, memory: data)
  }

  /// A bitmap context as UIKit makes it, with whole pixels over some points.
  package convenience init?(bounds: CGRect, scale: Double, isOpaque: Bool) {
    let (width, height) = (
      Int(saturating: (bounds.width * scale - 1e-6).rounded(.up)),
      Int(saturating: (bounds.height * scale - 1e-6).rounded(.up))
    )
    let alpha: CGImageAlphaInfo = isOpaque ? .noneSkipFirst : .premultipliedFirst
    let info = CGBitmapInfo(rawValue: alpha.rawValue).union(.byteOrder32Little)
    guard bounds.value.isFinite,
      let layout = PixelLayout(
        width: width, height: height, bitsPerComponent: 8, bytesPerRow: 0, space: .rgb, info: info)
    else { return nil }
    self.init(
      recordingIn: Rect(
        origin: bounds.value.origin,
        size: Size(width: Double(width) / scale, height: Double(height) / scale)), scale: scale)
    store = BitmapStore(layout, memory: nil)
  }

  public var width: Int { store?.layout.width ?? 0 }
  public var height: Int { store?.layout.height ?? 0 }
  public var bytesPerRow: Int { store?.layout.bytesPerRow ?? 0 }
  public var bitsPerComponent: Int { store == nil ? 0 : 8 }
  public var bitsPerPixel: Int { 8 * (store?.layout.pixelBytes ?? 0) }
  public var colorSpace: CGColorSpace? { store?.layout.space }
  public var bitmapInfo: CGBitmapInfo { store?.layout.info ?? [] }
  public var alphaInfo: CGImageAlphaInfo { store?.layout.alphaInfo ?? .none }

  public var data: UnsafeMutableRawPointer? {
    if let store, store.memory == nil {
      store.allocate()
      if outerLists.isEmpty { paintIfWatched(bounds) }
    }
    return store?.memory
  }

  /// Gives nil for the context of a view or a layer, which has no pixels.
  public func makeImage() -> CGImage? {
    guard let layout = store?.layout else { return nil }
    let whole = PixelRect(width: width, height: height)
    let bitmap =
      if store?.memory != nil || layout.pixelBytes == 1, let memory = data {
        Host.attempt { _ in try layout.read(whole, from: memory) }
      } else {
        paint(recording.items, in: whole)
      }
    return bitmap.map { CGImage(StoredImage($0)) }
  }

  /// Paints what has been recorded over what the memory holds, within a rectangle of the recording.
  func paintIfWatched(_ rect: Rect) {
    guard let layout = store?.layout, let memory = store?.memory else { return }
    defer { (list, assets) = (RecordedDrawing(), state.clip == nil ? [:] : assets) }
    let area = PixelRect(
      covering: Affine(scale: scale).apply(to: rect.offset(by: -bounds.origin)).outset(by: 1)
    )
    .intersection(PixelRect(width: width, height: height))
    guard !area.isEmpty, let before = Host.attempt({ _ in try layout.read(area, from: memory) })
    else { return }
    let (name, file) = StoredImage(before).file
    var under = View(frame: points(of: area))
    under.image = Image(name)
    assets[name] = file
    defer { assets[name] = nil }
    if let after = paint([Shape(view: under)] + list.items, in: area) {
      layout.write(after, in: area, to: memory)
    }
  }

  private func paint(_ items: [Shape], in area: PixelRect) -> Bitmap? {
    var view = View(drawing: items)
    view.bounds = points(of: area)
    if store?.layout.isOpaque == true { view.backgroundColor = .black }
    return Host.picture(of: view, assets: assets, scale: scale)?.bitmap
  }

  private func points(of area: PixelRect) -> Rect {
    Affine(scale: 1 / scale).apply(to: area.rect).offset(by: bounds.origin)
  }
}
