import CPixels
import ViewTree

/// Changes of colour that are applied in one pass.
struct Recoloring: PixelFilter, PixelConversion {
  enum Step: Sendable {
    case matrix(ColorMatrix)
    case lookUp(LookUpTable, intensity: Double)
    /// Converts from the other space to this one.
    case space(Color.Space)
  }

  private let steps: [Step]

  init(_ steps: [Step]) { self.steps = steps }

  /// Filters are made for sRGB values, whatever the canvas holds.
  func apply(to input: Canvas, holding extent: Rect, over area: PixelRect, by map: Affine) throws
    -> Canvas
  {
    let space = input.colorSpace
    let all = space == .sRGB ? self : Recoloring([.space(.sRGB)] + steps + [.space(space)])
    let part = input.clip.intersection(area)
    try input.budget.spend((200 + 3 * part.area) * Double(all.steps.count), on: .painting)
    all.apply(to: input.bitmap.area(part), isOpaque: false)
    return input
  }

  func apply(to area: PixelArea, isOpaque: Bool) {
    withExtendedLifetime(steps) { pixels_recolor(area, steps.map(\.forKernel), steps.count) }
  }
}

extension Recoloring.Step {
  fileprivate var forKernel: ColorStep {
    var step = ColorStep()
    switch self {
    case .matrix(let matrix):
      step.kind = .matrix
      step.set(matrix)
    case .lookUp(let table, let intensity):
      step.kind = .lookUp
      step.line = table.line?.forKernel ?? ColorGrid()
      step.cube = table.cube?.forKernel ?? ColorGrid()
      step.intensity = Float(intensity)
    case .space(let space):
      step.kind = .space
      step.set(ColorMatrix(rows: space == .sRGB ? Color.Space.p3ToSRGB : Color.Space.sRGBToP3))
      step.toLight = Self.toLight
      step.fromLight = Self.fromLight
    }
    return step
  }

  private nonisolated(unsafe) static let toLight = curve(Color.Space.light)
  private nonisolated(unsafe) static let fromLight = curve(Color.Space.value)

  private static func curve(_ function: (Double) -> Double) -> UnsafePointer<Float> {
    let steps = Int(PIXELS_CURVE_STEPS)
    let table = UnsafeMutablePointer<Float>.allocate(capacity: steps + 1)
    for index in 0...steps {
      let root = Double(index) / Double(steps)
      table[index] = Float(function(root * root * Double(PIXELS_CURVE_END)))
    }
    return UnsafePointer(table)
  }
}

extension ColorStep {
  fileprivate mutating func set(_ given: ColorMatrix) {
    withUnsafeMutableBytes(of: &matrix) { bytes in
      given.numbers.withUnsafeBytes { bytes.copyMemory(from: $0) }
    }
  }
}
