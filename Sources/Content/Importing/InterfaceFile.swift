import Catalogs
import FileAccess
import ViewTree
import WorkerThreads

/// A xib or a storyboard.
package struct InterfaceFile {
  /// Something that can be imported.
  package struct Root: Sendable {
    /// The object's id, and the name of its element.
    package let id, kind: String
    /// The storyboard or reuse identifier, and the custom class.
    package let identifier, className: String?
    /// Whether it is taken when none is named.
    package let isDefault: Bool
    /// Whether it stands for a controller of another storyboard.
    package var isReference: Bool { kind == "viewControllerPlaceholder" }
  }

  private let document: Element
  private let faults = Element.Faults()
  private let limits: Limits

  /// Parses a file, or says what else it is.
  package init(_ bytes: FileBytes, limits: Limits) throws(RenderError) {
    defer { withExtendedLifetime(bytes) {} }
    try Self.refuseOtherKinds(of: bytes)
    self.limits = limits
    document = try ElementParser.root(of: bytes.buffer, limits: limits, faults: faults)
    try Self.refuseOtherKinds(of: document)
  }

  /// The controllers, cells and top-level views.
  package var roots: [Root] {
    let usual = defaultRoot
    return candidates.map {
      Root(
        id: $0.id ?? "", kind: $0.name, identifier: $0.identifier, className: $0["customClass"],
        isDefault: $0 === usual)
    }
  }

  /// The scene of a root. It drops the other size classes and languages, so a file gives one scene.
  package func scene(for request: ImportRequest) throws(RenderError) -> Scene {
    let project = project(for: request)
    let screen = try Screen(of: root(named: request.root), in: document, for: request)
    let depth = screen.content?.depthOfViews ?? 1
    try limits.check(views: screen.content?.allViews.count ?? 1, depth: depth)
    var scene = try DeepStack(levels: 2 * depth).run { screen.scene(in: project) }
    if let fault = faults.first { throw fault }
    scene.source.warnings = project.omissions.warnings
    scene.source.warnsOnce = true
    scene.source.captions = project.captions
    scene.source.device = project.canvas.device
    return scene
  }

  /// Lends the top objects of a xib, or those of a storyboard's scene by its controller's identifier.
  /// Without one, that is the initial controller's.
  package func withObjects<Result>(for request: ImportRequest, _ body: ([NibObject]) -> Result)
    throws(RenderError) -> Result
  {
    let project = project(for: request)
    let objects: Element? =
      if let top = document.children(named: "objects").first { top } else {
        try root(named: request.root).parent
      }
    let result = body(
      (objects?.children ?? []).map { object in
        NibObject(
          object, project: project,
          names: ViewNames(
            in: object.isController ? object.child("view") ?? object : object, of: document))
      })
    if let fault = faults.first { throw fault }
    return result
  }

  private func project(for request: ImportRequest) -> Project {
    let canvas = XcodeCanvas(of: document, for: request.traits)
    document.applyVariations(for: canvas.device)
    document.applyStrings(request.strings.strings)
    var catalogs = request.catalogs
    catalogs?.traits.device = canvas.device
    return Project(document, canvas: canvas, catalogs: catalogs)
  }

  private var candidates: [Element] {
    document.descendants.filter { $0.isController || $0.isCell || $0.isTopLevelView }
  }

  private var defaultRoot: Element? {
    let all = candidates
    let initial = document["initialViewController"].flatMap { id in all.first { $0.id == id } }
    return initial ?? all.first { $0.isTopLevelView || $0.child("view") != nil } ?? all.first
  }

  private func root(named name: String?) throws(RenderError) -> Element {
    guard let name else {
      guard let usual = defaultRoot else { throw RenderError(.scene, "the file has no view") }
      return usual
    }
    let all = candidates
    let tops = all.compactMap { $0.isController ? $0.child("view") : $0.isTopLevelView ? $0 : nil }
    let views = tops.flatMap(\.allViews)
    let searches = [
      (all + views).filter { $0.id == name }.prefix(1), all.filter { $0.identifier == name }[...],
      all.filter { $0["customClass"] == name }[...],
      views.filter { $0["customClass"] == name }[...],
    ]
    guard let found = searches.first(where: { !$0.isEmpty }) else {
      let names = all.flatMap { [$0.identifier, $0["customClass"], $0.id] }.compactMap { $0 }
        .distinct
      throw RenderError(
        .scene,
        "no controller, cell or view is called \(name.quoted)" + name.suggestion(from: names))
    }
    guard found.count == 1 else {
      let ids = found.prefix(16).compactMap(\.id?.quoted).joined(separator: ", ")
      throw RenderError(
        .scene, "\(found.count) objects are called \(name.quoted); give one of their ids: \(ids)")
    }
    return found[0]
  }
}
