/// The way from the root to a view. It is cheap to keep while walking, and is spelled out only for
/// a message.
package struct ViewPath: Hashable, Sendable, CustomStringConvertible {
  /// The position of each view among its siblings, or a step below 0.
  package var steps: [Int]

  /// The step from a view to its mask.
  package static let mask = -1

  /// The step from a view to the root of the animation that is its image.
  package static let image = Int.min

  /// The step to the view of an item of `drawing`. It also turns such a step back into the index.
  package static func step(ofDrawn index: Int) -> Int { -2 - index }

  package init(steps: [Int] = []) { self.steps = steps }

  /// The path as messages spell it, such as `root.subviews[2].mask`.
  package var description: String {
    steps.reduce("root") { text, step in
      switch step {
      case 0...: text + ".subviews[\(step)]"
      case Self.mask: text + ".mask"
      case Self.image: text + ".image"
      default: text + ".drawing[\(Self.step(ofDrawn: step))].view"
      }
    }
  }

  package func place(of key: String? = nil, id: String?) -> String {
    Diagnostic.place(description + (key.map { "." + $0 } ?? ""), id: id)
  }
}
