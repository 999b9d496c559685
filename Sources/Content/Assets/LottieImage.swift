import Codecs
import Lottie
import Pixels
import ViewTree
import WorkerThreads

/// A Lottie as a view's image. The resolver draws its views, so it is never decoded.
struct LottieImage: ImageSource {
  let lottie: LottieScene
  private let lease: MemoryBudget.Lease

  init(_ lottie: LottieScene, budget: Budget) throws(RenderError) {
    self.lottie = lottie
    lease = try budget.lease(lottie.byteCount)
  }

  var facts: ImageFacts {
    var facts = ImageFacts(size: lottie.scene.size ?? .zero, isVector: true)
    facts.isTree = true
    return facts
  }

  func playback(limits: Limits) -> Playback? { Playback(starts: [], duration: lottie.duration) }
  func makePlayer(limits: Limits) -> (any Player)? { nil }

  func window(for need: ImageNeed, colorSpace: Color.Space) -> ImageWindow {
    ImageWindow(area: .zero, halvings: 0)
  }

  func charge(_ window: ImageWindow, to budget: Budget) throws(RenderError) -> MemoryBudget.Lease {
    throw Self.notPixels
  }

  func decode(_ window: ImageWindow, workers: Workers) throws(RenderError) -> Texture {
    throw Self.notPixels
  }

  private static let notPixels = RenderError(
    .asset, "a Lottie can be a view's image, but not one inside a text")
}
