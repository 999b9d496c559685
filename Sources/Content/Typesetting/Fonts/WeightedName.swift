import ViewTree

/// A name that ends in a weight other than the regular one, such as "Quicksand Medium".
struct WeightedName {
  let base: String
  let weight: Int

  /// The weights as font files name them, which is not quite as UIKit does.
  private static let weights = [
    "thin": 100, "hairline": 100, "extralight": 200, "ultralight": 200, "light": 300, "medium": 500,
    "semibold": 600, "demibold": 600, "bold": 700, "extrabold": 800, "ultrabold": 800, "black": 900,
    "heavy": 900,
  ]

  init?(_ name: String) {
    let words = name.split(separator: " ", omittingEmptySubsequences: false)
    for count in [2, 1] where words.count > count {
      guard let weight = Self.weights[words.suffix(count).joined().foldedName] else { continue }
      self.base = words.dropLast(count).joined(separator: " ")
      self.weight = weight
      return
    }
    return nil
  }
}
