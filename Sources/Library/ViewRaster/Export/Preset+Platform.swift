import Pixels

extension Preset {
  /// The pixel sizes that a platform takes.
  enum Sizes: Hashable {
    case any
    case square(ClosedRange<Int>)
    case longerSide(Int)
    case eachSide(ClosedRange<Int>)

    func admits(width: Int, height: Int) -> Bool {
      switch self {
      case .any: true
      case .square(let sides): width == height && sides.contains(width)
      case .longerSide(let side): max(width, height) == side
      case .eachSide(let sides): sides.contains(width) && sides.contains(height)
      }
    }

    /// Smaller sizes of the same shape that it admits too, from the largest down.
    func sizes(below bounds: PixelRect) -> [PixelRect] {
      let least = if case .eachSide(let sides) = self { sides.lowerBound } else { 2 }
      let lowest = Double(least) / Double(min(bounds.width, bounds.height))
      let sizes = [0.75, 0.5, 0.375, 0.25].map { factor in
        // Video needs even sides.
        let half = bounds.rect.size * (max(factor, lowest) / 2)
        return PixelRect(
          width: 2 * Int(half.width.rounded()), height: 2 * Int(half.height.rounded()))
      }
      return sizes.distinct.filter {
        $0.area < bounds.area && admits(width: $0.width, height: $0.height)
      }
    }

    var description: String {
      switch self {
      case .any: "any size"
      case .square(let sides) where sides.count == 1: "\(sides.lowerBound)×\(sides.lowerBound)"
      case .square(let sides): "a square of up to \(sides.upperBound)"
      case .longerSide(let side): "a longer side of \(side)"
      case .eachSide(let sides): "sides from \(sides.lowerBound) to \(sides.upperBound)"
      }
    }
  }

  /// Each reason for which the platform would refuse a file.
  package func objections(to export: Export) -> [String] {
    var objections: [(refused: String, taken: String)] = []
    if !acceptedFormats.contains(export.format) {
      objections.append(
        (export.format.rawValue, acceptedFormats.map(\.rawValue).joined(separator: " or ")))
    }
    if !acceptedSizes.admits(width: export.width, height: export.height) {
      objections.append(("\(export.width)×\(export.height) pixels", acceptedSizes.description))
    }
    if export.content.count > maxBytes {
      objections.append(("\(export.content.count.grouped) bytes", "at most \(maxBytes.grouped)"))
    }
    if export.format.isAnimated { objections += timing?.objections(to: export) ?? [] }
    return objections.map {
      "the platform of the preset \(name.quoted) refuses \($0.refused); it takes \($0.taken)"
    }
  }
}

extension Preset.Timing {
  fileprivate func objections(to export: Export) -> [(refused: String, taken: String)] {
    func span(_ range: ClosedRange<Double>) -> String {
      (range.lowerBound > 0 ? "\(range.lowerBound.compactDescription) to " : "at most ")
        + range.upperBound.compactDescription
    }
    let rate = (Double(export.frameCount) / export.duration).rounded(places: 3)
    let lengths = seconds.map { 0...$0 - spareSeconds } ?? lengths
    let rules: [(holds: Bool, refused: String, taken: String)] = [
      (rates.contains(rate), "this frame rate", span(rates) + " frames a second"),
      (
        lengths.contains(export.duration.rounded(places: 6)), export.duration.inSeconds,
        span(lengths) + " s"
      ),
      (export.frameCount >= frameCounts.lowerBound, "a single frame", "two or more"),
      (!loopsForEver || export.plays == 0, "a file that stops", "one that loops for ever"),
    ]
    return rules.filter { !$0.holds }.map { ($0.refused, $0.taken) }
  }
}
