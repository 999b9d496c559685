import Budgeting
import ViewTree

/// Turns an animation into a scene, and holds what all of its builders share.
final class Translation {
  let animation: Animation
  let limits: Limits
  let budget: Budget
  /// Gives what a scene calls one of the file's images or fonts.
  private let source: (String) throws(RenderError) -> String
  private var sources: [String: String] = [:]
  private var fonts: [String] = []
  private var warnings: [Diagnostic] = []
  private var (viewCount, partCount) = (0, 0)

  init(
    of animation: Animation, limits: Limits, budget: Budget,
    source: @escaping (String) throws(RenderError) -> String
  ) {
    (self.animation, self.limits, self.budget, self.source) = (animation, limits, budget, source)
  }

  func scene() throws(RenderError) -> LottieScene {
    var sizes: [String: Int] = [:]
    _ = try layerCount(of: animation.layers, inside: [], known: &sizes)
    let (first, rate) = (animation.firstFrame, animation.rate)
    let frames = max(1, animation.lastFrame - first)
    let builder = LayerBuilder(in: self, restFrame: first, window: first...first + frames)
    var views = try builder.views(of: animation.layers)
    if first != 0 {
      views = [View(holding: views)]
      views[0].timing = View.Timing(timeOffset: first / rate)
    }
    var root = View(frame: Rect(size: animation.size), subviews: views)
    root.clipsToBounds = true
    root.timing = View.Timing(duration: frames / rate, repeatCount: .infinity)
    let depth = root.depth(upTo: limits.depth + 1)
    try limits.check(views: viewCount, depth: depth)
    root.keepUniqueIDs()

    var scene = Scene(root: root, size: animation.size)
    scene.fonts = fonts.distinct
    scene.source.warnings = Array(warnings.distinct.prefix(Diagnostic.warningLimit))
    return LottieScene(
      scene: scene, duration: frames / rate, viewCount: viewCount, depth: depth,
      byteCount: 1000 * Double(viewCount) + 20 * Double(partCount))
  }

  func count(views: Int) throws(RenderError) {
    viewCount += views
    try limits.check(views: viewCount, depth: 1)
    try budget.spend(1000 * Double(views), on: .layout)
  }

  /// Counts the numbers of paths and keyframes.
  func count(numbers: Int) throws(RenderError) {
    partCount += numbers
    guard partCount > 6 * limits.sceneParts else { return }
    let limit = "the limit of \(limits.sceneParts.grouped) path segments"
    throw RenderError(.limit, "its paths and keyframes come to more than \(limit)")
  }

  func warn(_ message: String, in layer: Layer) {
    warnings.append(Diagnostic(message, at: layer.place))
  }

  func file(named name: String) throws(RenderError) -> String {
    let known = if let known = sources[name] { known } else { try source(name) }
    sources[name] = known
    return known
  }

  func addFont(named name: String) throws(RenderError) {
    if sources[name] == nil { fonts.append(try file(named: name)) }
  }

  /// Refuses precomps that hold themselves, or that multiply past the limit, before any is built.
  private func layerCount(of layers: [Layer], inside open: [String], known: inout [String: Int])
    throws(RenderError) -> Int
  {
    var count = layers.count
    for layer in layers {
      guard case .precomp(let precomp) = layer.content else { continue }
      guard !open.contains(precomp.id) else {
        throw RenderError(.scene, "the precomp \(precomp.id.quoted) holds itself", at: layer.place)
      }
      if known[precomp.id] == nil {
        try limits.check(views: 0, depth: open.count + 2)
        let inner = animation.precomps[precomp.id] ?? []
        known[precomp.id] = try layerCount(of: inner, inside: open + [precomp.id], known: &known)
      }
      count += known[precomp.id] ?? 0
      guard count <= limits.views else {
        let limit = "the limit of \(limits.views.grouped) views"
        throw RenderError(.limit, "its precomps come to more layers than \(limit)", at: layer.place)
      }
    }
    return count
  }
}

extension Layer {
  /// What messages call it.
  var place: String { "layer " + (name?.quoted ?? String(index ?? 0)) }
}

extension View {
  /// A view without a size, whose coordinates are its superview's.
  init(holding views: [View]) {
    self.init(frame: .zero, subviews: views)
  }

  var viewCount: Int { subviews.reduce(1 + (mask?.viewCount ?? 0)) { $0 + $1.viewCount } }

  /// A name that several views have is the id of none.
  fileprivate mutating func keepUniqueIDs() {
    var uses: [String: Int] = ["root": 1]
    visit { if let id = $0.id { uses[id, default: 0] += 1 } }
    visit { if let id = $0.id, uses[id] != 1 { $0.id = nil } }
  }

  private mutating func visit(_ body: (inout View) -> Void) {
    body(&self)
    for step in innerSteps { change(at: step) { $0.visit(body) } }
  }
}
