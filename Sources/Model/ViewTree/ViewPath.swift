/// The way from the root to a view. It is cheap to keep while walking, and is spelled out only for
/// a message.
package struct ViewPath: Hashable, Sendable, CustomStringConvertible {
  /// The position of each view among its siblings, or `mask`.
  package var steps: [Int]

  /// The step from a view to its mask.
  package static let mask = -1

  package init(steps: [Int] = []) { self.steps = steps }

  /// The path as messages spell it, such as `root.subviews[2].mask`.
  package var description: String {
    "root" + steps.map { $0 == Self.mask ? ".mask" : ".subviews[\($0)]" }.joined()
  }

  package func place(of key: String? = nil, id: String?) -> String {
    Diagnostic.place(description + (key.map { "." + $0 } ?? ""), id: id)
  }
}
