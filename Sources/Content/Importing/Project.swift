import Catalogs
import Likenesses
import ViewTree

/// The colours, images and fonts that a file names, from its catalogs or else its own resources.
final class Project {
  let canvas: XcodeCanvas
  var omissions = Omissions()
  /// What messages call the views that have no outlet, by their ids.
  var captions: [String: String] = [:]
  let document: Element
  let catalogs: CatalogIndex?
  let resources: [[String]: Element]
  /// The intrinsic sizes that `@IBDesignable` classes gave Xcode, by their objects' ids.
  let designedSizes: [String?: Size]
  var pictures: [String: Picture] = [:]
  private var colors: [String: Color?] = [:]

  /// Names from before iOS 13 that a scene does not know.
  private static let oldColors = [
    "groupTableViewBackgroundColor": "systemGroupedBackground",
    "tableCellGroupedBackgroundColor": "white",
    "tableCellBackgroundColor": "white", "textColor": "black", "controlTextColor": "black",
    "scrollViewTexturedBackgroundColor": "#6f7179", "viewFlipsideBackgroundColor": "#1f2124",
    "underPageBackgroundColor": "#b5b7bd",
  ]

  init(_ document: Element, canvas: XcodeCanvas, catalogs: CatalogIndex?) {
    self.document = document
    self.canvas = canvas
    self.catalogs = catalogs
    designedSizes = document.list("designables").reduce(into: [:]) {
      $0[$1["name"] ?? ""] = $1.child("intrinsicContentSize")?.size
    }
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

  private func colorSet(_ name: String, for element: Element) -> Color? {
    if let known = colors[name] { return known }
    do {
      colors[name] = .some(try catalogs?.color(named: name))
    } catch {
      element.fail(error)
    }
    return colors[name] ?? nil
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
