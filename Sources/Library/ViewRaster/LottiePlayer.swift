import Budgeting
import Pixels
import RenderTree
import Typesetting

/// Plays a Lottie that is a view's image. Its images are the scene's, and its fonts are its own.
final class LottiePlayer: ContentSource {
  private let texts: TextStore
  private unowned let outer: SceneContent
  private let timeline: Timeline
  private let warnings: [String]

  init(_ scene: Scene, named name: String, texts: TextStore, in outer: SceneContent)
    throws(RenderError)
  {
    (self.texts, self.outer) = (texts, outer)
    var checked = scene
    let faults = scene.source.warnings + (try checked.review())
    warnings = faults.map { "the Lottie \(name.assetName): \($0)" }
    // It is prepared once, whatever the frames that follow.
    let budget = Budget(after: outer.budget)
    timeline = try Timeline(checked.root, budget: budget) { _ in nil }
  }

  func tree(at time: Double) throws(RenderError) -> ImageTree {
    ImageTree(try timeline.view(at: time, budget: outer.budget), content: self, warnings: warnings)
  }

  func facts(ofImage source: String) throws(RenderError) -> ImageFacts {
    try outer.facts(ofImage: source)
  }

  func facts(of video: Image.Video) throws(RenderError) -> ImageFacts { try outer.facts(of: video) }

  func tree(ofImage source: String, at time: Double) throws(RenderError) -> ImageTree {
    throw RenderError(.asset, "the Lottie \(source.assetName) is an image of another Lottie")
  }

  func lookUpTable(_ source: String) throws(RenderError) -> LookUpTable {
    try outer.lookUpTable(source)
  }

  func marks(of text: Text, in size: Size, visible: Rect) throws(RenderError) -> TextMarks {
    try texts.marks(of: text, in: size, visible: visible, budget: outer.budget)
  }
}
