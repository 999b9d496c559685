import Likenesses
import ViewTree

/// What is imported for a root: a view alone, or a controller's view under its bars.
struct Screen {
  /// `content` is nil for a controller whose view is not in the file.
  let content: Element?
  /// `containers` is nil for a root that is no controller.
  let containers: Containers?
  private let request: ImportRequest

  init(of root: Element, in document: Element, for request: ImportRequest) throws(RenderError) {
    if root.isController, let other = root["storyboardName"] {
      throw RenderError(
        .scene, "the controller is in another storyboard; import \((other + ".storyboard").quoted)")
    }
    containers = root.isController ? Containers(around: root, in: document) : nil
    content = root.isController ? containers?.shown.child("view") : root
    self.request = request
  }

  var controller: Element? { containers?.shown }

  /// The bar that Xcode simulates at `Top` or `Bottom`, for one that code provides.
  func simulatedBar(at edge: String) -> Element? {
    let bar = (controller ?? content)?.child("simulated\(edge)BarMetrics")
    return request.statesSafeArea || bar?.name == "nil" ? nil : bar
  }

  func scene(in project: Project) -> Scene {
    let canvas = project.canvas
    let screen = canvas.savedDevice.size
    let page = contentView(in: project)
    let barred = addingBars(to: page, in: project)
    var size = content?.savedSize ?? controller?.child("freeformSize")?.size ?? screen
    let isFreeform = (controller ?? content)?.child("simulatedDestinationMetrics") != nil
    // The saved frame lacks what opaque bars take.
    if barred != nil, !isFreeform, size.width == screen.width { size = screen }

    var scene = Scene(root: barred ?? page, size: size, scale: canvas.device.scale)
    scene.breaksConstraints = true
    scene.fonts = project.fonts
    if size == screen { scene.safeAreaInsets = canvas.savedDevice.safeAreaInsets }
    if canvas.isDark { scene.appearance = .dark }
    if let device = request.traits.device, size != screen || content?.isCell == true {
      scene.export = window(on: device, savedAt: size)
    }
    let settings = (controller?.child("view") == nil ? content : controller)?.unreadSettings
    for name in settings ?? [] { project.omissions.add(.setting, name) }
    return scene
  }

  /// The options that keep a cell or a small view from being stretched over a device's screen.
  private func window(on device: Scene.Device, savedAt size: Size) -> [String: String] {
    let isSmall = size.width < 300 || size.height < 480
    guard let content, content.isCell || (request.fitsSmallViews && isSmall) else { return [:] }
    let spans = size.width >= 300 || content.name == "tableViewCell"
    let width = spans ? device.size.width : size.width
    let height = spans && content.sizesItself ? "fit" : max(1, size.height).compactDescription
    let side = (spans ? device.safeAreaInsets.left : 0).compactDescription
    return [
      "device": device.name, "size": "\(max(1, width).compactDescription)x\(height)",
      "safe-area": "0,\(side),0,\(side)",
    ]
  }

  private func contentView(in project: Project) -> View {
    guard let content else {
      let name = controller?["customClass"] ?? controller?["storyboardName"] ?? controller?.name
      project.omissions.add(.controller, name ?? "")
      return View(id: "view", backgroundColor: .system("systemBackground"))
    }
    let inherited = content.ancestors.lazy.compactMap { project.color($0.child("tintColor")) }.first
    var view = ViewReader.read(tree: content, in: project, tint: inherited ?? project.tint)
    let width = content.savedFrame?.width ?? 0
    var usual: EdgeInsets?
    if content.parent?.isController == true
      || (content.name == "view" && content.isTopLevelView && project.canvas.isAtLeast(iOS: 11))
    {
      usual = project.canvas.rootMargins(savedWidth: width)
    } else if content.isCell, content.isTopLevelView {
      usual = project.canvas.collectionCellMargins(savedWidth: width)
    }
    view.ownLayout.layoutMargins = view.ownLayout.layoutMargins ?? usual
    return view
  }
}
