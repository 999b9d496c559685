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
    if export.bytes.count > maxBytes {
      objections.append(("\(export.bytes.count.grouped) bytes", "at most \(maxBytes.grouped)"))
    }
    if export.format.isAnimated, let most = timing?.highestRate,
      Double(export.frameCount) > most * export.duration + 1e-6
    {
      objections.append(("this frame rate", "at most \(most.compactDescription) frames a second"))
    }
    if let most = timing?.seconds, export.duration > most + 1e-6 {
      objections.append((export.duration.inSeconds, "at most \(most.inSeconds)"))
    }
    if timing?.loopsForEver == true, export.plays != 0 {
      objections.append(("a file that stops", "one that loops for ever"))
    }
    return objections.map {
      "the platform of the preset \(name.quoted) refuses \($0.refused); it takes \($0.taken)"
    }
  }
}
