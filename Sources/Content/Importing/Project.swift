import Catalogs
import Likenesses
import ViewTree

/// The colours, images and fonts that a file names, from its catalogs or else its own resources.
final class Project {
  /// What a view shows for a named image.
  struct Picture {
    /// `image` is nil if there is no file.
    var image: Image?
    /// `size` is set if there is no file.
    var size: Size?
    var isTemplate: Bool?
    var isSymbol = false
  }

  let canvas: XcodeCanvas
  var omissions = Omissions()
  private let document: Element
  private let catalogs: CatalogIndex?
  private let resources: [[String]: Element]
  private var pictures: [String: Picture] = [:]
  private var colors: [String: Color?] = [:]

  /// Names from before iOS 13 that a scene does not know.
  private static let oldColors = [
    "groupTableViewBackgroundColor": "systemGroupedBackground",
    "tableCellGroupedBackgroundColor": "white",
    "tableCellBackgroundColor": "white", "textColor": "black", "controlTextColor": "black",
  ]

  init(_ document: Element, canvas: XcodeCanvas, catalogs: CatalogIndex?) {
    self.document = document
    self.canvas = canvas
    self.catalogs = catalogs
    resources = Dictionary(document.list("resources").map { ([$0.name, $0["name"] ?? ""], $0) }) {
      $1
    }
  }

  var globalTint: Color? { color(document.child("tintColor")) }

  /// The tint of views that inherit none.
  var tint: Color { globalTint ?? colorSet("AccentColor", for: document) ?? .system("tint") }

  /// The paths of those of the file's own fonts that are there.
  var fonts: [String] {
    document.list("customFonts").compactMap { $0["key"].flatMap { catalogs?.looseFile(named: $0) } }
      .distinct
  }

  func color(_ element: Element?) -> Color? {
    guard let element, element.name == "color" else { return nil }
    let isSystem = element["catalog"] == "System"
    let systemNames = [
      element["systemColor"], element["cocoaTouchSystemColor"], isSystem ? element["name"] : nil,
    ].compactMap { $0 }
    let named = isSystem ? nil : element["name"]
    let resource =
      resources[["namedColor", named ?? ""]] ?? resources[["systemColor", systemNames.first ?? ""]]
    let color =
      systemNames.lazy.compactMap { Color(Self.oldColors[$0] ?? $0) }.first
      ?? named.flatMap { colorSet($0, for: element) } ?? element.components
      ?? resource?.children.first?.components
    if color == nil { omissions.add(.color, named ?? systemNames.first ?? "line \(element.line)") }
    return color
  }

  /// The image that an attribute of an element names, if it names one.
  func picture(_ key: String, of element: Element) -> Picture? {
    let reference = element.child(key)
    guard let name = reference?["image"] ?? element[key] else { return nil }
    let size = resources[["image", name]]?.size
    guard (reference ?? element)["catalog"] != "system" else {
      omissions.add(.symbol, name)
      // The saved size is that of a large sample. At 17 points, a symbol fills about 20.
      let points = element.child("preferredSymbolConfiguration")?.number("pointSize") ?? 17
      let ratio = size.map { $0.width / max(1, $0.height) } ?? 1
      let height = (20 * points / 17).rounded()
      return Picture(
        size: Size(width: (height * ratio.clamped(to: 0.5...1.5)).rounded(), height: height),
        isSymbol: true)
    }
    if let known = pictures[name] { return known }
    let picture = imageSet(name, for: element) ?? looseImage(name) ?? Picture(size: size)
    if picture.image == nil { omissions.add(.image, name) }
    pictures[name] = picture
    return picture
  }

  private func colorSet(_ name: String, for element: Element) -> Color? {
    if let known = colors[name] { return known }
    do {
      colors[name] = .some(try catalogs?.color(named: name))
    } catch {
      element.fail(error)
    }
    return colors[name] ?? nil
  }

  private func imageSet(_ name: String, for element: Element) -> Picture? {
    do {
      let stem = name.hasSuffix(".png") ? name.withoutExtension : name
      guard let (set, path) = try catalogs?.images(named: stem), !set.filenames.isEmpty else {
        return nil
      }
      return Picture(image: Image(path), isTemplate: set.isTemplate)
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

extension Element {
  /// Xcode's calibrated spaces reach the screen as they are.
  fileprivate var components: Color? {
    let inks = ["cyan", "magenta", "yellow"].compactMap(number).map {
      (1 - $0) * (1 - (number("black") ?? 0))
    }
    let lights = ["red", "green", "blue"].compactMap { number($0) ?? number("white") }
    guard let parts = [lights, inks].first(where: { $0.count == 3 }) else { return nil }
    return Color(
      saved: SIMD3(parts), alpha: number("alpha") ?? 1,
      isDisplayP3: self["customColorSpace"] == "displayP3")
  }
}
