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
    objections(
      format: export.format, width: export.width, height: export.height,
      byteCount: export.bytes.count)
  }

  func objections(format: ImageFormat, width: Int, height: Int, byteCount: Int) -> [String] {
    var objections: [(refused: String, taken: String)] = []
    if !acceptedFormats.contains(format) {
      objections.append(
        (format.rawValue, acceptedFormats.map(\.rawValue).joined(separator: " or ")))
    }
    if !acceptedSizes.admits(width: width, height: height) {
      objections.append(("\(width)×\(height) pixels", acceptedSizes.description))
    }
    if byteCount > maxBytes {
      objections.append(("\(byteCount.grouped) bytes", "at most \(maxBytes.grouped)"))
    }
    return objections.map {
      "the platform of the preset \(name.quoted) refuses \($0.refused); it takes \($0.taken)"
    }
  }
}
