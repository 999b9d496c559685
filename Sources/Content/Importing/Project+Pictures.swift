import Catalogs
import Likenesses
import ViewTree

extension Project {
  /// What a view shows for a named image.
  struct Picture {
    /// `image` is nil if there is no file.
    var image: Image?
    /// `size` is set if there is no file.
    var size: Size?
    var isTemplate: Bool?
    /// How much lower a symbol is than the line of text that it is aligned as.
    var spareHeight = 0.0
  }

  /// The image that an attribute of an element names, if it names one.
  func picture(_ key: String, of element: Element, symbolScale: String = "medium") -> Picture? {
    let reference = element.child(key)
    guard let name = reference?["image"] ?? element[key] else { return nil }
    let style =
      element.child("preferredSymbolConfiguration")
      ?? element.child("preferredSymbolConfigurationForImage")
    let scale =
      [style?["scale"], reference?["symbolScale"]].compactMap { $0 }.first { $0 != "default" }
      ?? symbolScale
    let font = style?.child("fontDescription")?.font.scaled(for: canvas.traits.contentSize)
    let points = [style?.number("pointSize"), font?.size].compactMap { $0 }.first { $0 > 0 }
    let mode = reference?["renderingMode"]

    var picture: Picture
    if (reference ?? element)["catalog"] == "system" {
      picture = symbol(name, pointSize: points, scale: scale)
    } else {
      picture = file(name, for: element)
      if picture.image?.isSymbolSet == true {
        picture.image?.scale = SystemSymbol.imageScale(pointSize: points, scale: scale)
      }
    }
    if mode == "template" || mode == "original" { picture.isTemplate = mode == "template" }
    return picture
  }

  func symbol(_ name: String, pointSize: Double? = nil, scale: String)
    -> Picture
  {
    let imageScale = SystemSymbol.imageScale(pointSize: pointSize, scale: scale)
    let zoom = 1 / imageScale
    var picture = Picture(isTemplate: true)
    var size: Size
    if let known = SystemSymbol(name) {
      picture.image = Image(name)
      picture.image?.scale = imageScale
      size = known.size * zoom
    } else {
      omissions.add(.symbol, name)
      // The saved size is that of a large sample. At 17 points, most symbols are about 19 high.
      let sample = resources[["image", name]]?.size
      let ratio = (sample.map { $0.width / max(1, $0.height) } ?? 1).clamped(to: 0.5...1.5)
      size = Size(width: (19 * ratio * zoom).rounded(), height: (19 * zoom).rounded())
      picture.size = size
    }
    picture.spareHeight = (Font(size: pointSize ?? SystemSymbol.pointSize).lineHeight - size.height)
      .rounded(places: 2)
    return picture
  }

  private func file(_ name: String, for element: Element) -> Picture {
    if let known = pictures[name] { return known }
    let picture =
      imageSet(name, for: element) ?? looseImage(name)
      ?? Picture(size: resources[["image", name]]?.size)
    if picture.image == nil { omissions.add(.image, name) }
    pictures[name] = picture
    return picture
  }

  private func imageSet(_ name: String, for element: Element) -> Picture? {
    do {
      let stem = name.hasSuffix(".png") ? name.withoutExtension : name
      guard let (set, path) = try catalogs?.images(named: stem), !set.isEmpty else { return nil }
      return Picture(image: Image(path), isTemplate: set.isTemplate(at: path))
    } catch {
      element.fail(error)
      return nil
    }
  }

  /// The sharpest of `name@3x.png`, `name@2x.png` and `name.png`.
  private func looseImage(_ name: String) -> Picture? {
    let isWhole = ["png", "jpg", "jpeg", "gif", "heic", "webp"].contains(
      name.fileExtension?.lowercased())
    let stem = isWhole ? name.withoutExtension : name
    let ending = isWhole ? name.dropFirst(stem.count) : ".png"
    for (suffix, scale) in [
      ("@3x", 3.0), ("@2x", 2), ("", stem.hasSuffix("@3x") ? 3 : stem.hasSuffix("@2x") ? 2 : 1),
    ] {
      guard var image = catalogs?.looseFile(named: stem + suffix + ending).map({ Image($0) }) else {
        continue
      }
      image.scale = scale
      return Picture(image: image)
    }
    return nil
  }
}
