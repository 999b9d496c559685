/// The kinds of work, each of which has an allowance of its own.
package enum Work: Int, CaseIterable, Sendable {
  case layout, text, decoding, vectors, paths, painting, motion

  /// How many more times the limit a job of this size is allowed. What a large job needs by right
  /// grows with it; what a small one can ask for by trickery does not.
  func growth(parts: Double, pixels: Double) -> Double {
    switch self {
    case .layout, .motion: parts / 20_000
    case .text: min(parts / 500, 30)
    case .decoding: 0
    case .vectors: 1 + pixels / 500_000
    case .paths: parts / 5000 + pixels / 10e6
    case .painting: pixels * min(1000 + 100 * parts, 25_000) / 1e9 + max(0, pixels - 250_000) / 1e5
    }
  }

  var subject: String {
    switch self {
    case .layout: "solving the layout"
    case .text: "setting the text"
    case .decoding: "decoding the images"
    case .vectors: "drawing the vector images"
    case .paths: "drawing the paths"
    case .painting: "painting the layers"
    case .motion: "playing the animations"
    }
  }

  var usualCause: String {
    switch self {
    case .layout: "it has thousands of constraints that pull against each other"
    case .text: "it has too many characters or fonts"
    case .decoding: "they have too many pixels in all"
    case .vectors: "they have too many shapes, filters or uses of each other"
    case .paths: "they have too many edges, crossings or dashes"
    case .painting: "they overlap too often, or shadows, blurs and perspectives nest too deeply"
    case .motion: "there are too many, or their paths are too long"
    }
  }
}
