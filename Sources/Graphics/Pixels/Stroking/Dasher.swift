import Budgeting
import Glibc
import ViewTree

/// Cuts a line into its dashes, and leaves out what lies outside a window. A solid line is one
/// endless dash.
struct Dasher {
  /// Where each dash and each gap ends, in one round of the pattern.
  private let ends: [Double]
  private let phase: Double

  /// The steps that one dash or gap costs.
  private static let cutCost: Double = 1500

  /// A pattern of an odd count is gone through twice, so that its dashes become gaps.
  init(pattern: [Double], phase: Double) {
    let lengths = pattern.count.isMultiple(of: 2) ? pattern : pattern + pattern
    let ends = lengths.reduce(into: [Double]()) { $0.append(($0.last ?? 0) + $1) }
    self.ends = ends.last ?? 0 > 0 ? ends : [.infinity]
    self.phase = phase
  }

  var isSolid: Bool { ends.count == 1 }

  /// The mean length of a dash or a gap.
  var meanLength: Double { period / Double(ends.count) }

  /// The share of the line that the dashes cover.
  var coverage: Double {
    stride(from: 0, to: ends.count, by: 2).reduce(0) { $0 + length(at: $1) } / period
  }

  private var period: Double { ends[ends.count - 1] }

  private func length(at index: Int) -> Double { ends[index] - (index == 0 ? 0 : ends[index - 1]) }

  /// The dash or gap at a distance along the line, and how much of it is left.
  private func place(at distance: Double) -> (index: Int, left: Double) {
    let rest = (phase + distance).truncatingRemainder(dividingBy: period)
    let within = isSolid || !rest.isFinite ? 0 : rest < 0 ? rest + period : rest
    let index = ends.partitionPoint { $0 < within }
    return (index, ends[index] - within)
  }

  /// Hands over each run of legs that the pen draws without being lifted, and whether it is a loop.
  func walk(
    _ legs: [Leg], isClosed: Bool, in window: Rect, budget: Budget,
    draw: (_ legs: [Leg], _ isClosed: Bool) throws(RenderError) -> Void
  ) throws(RenderError) {
    if !isSolid {
      let rounds = legs.reduce(0) { $0 + floor(($1.part(in: window)?.length ?? 0) / period) }
      try budget.foresee(atLeast: rounds * Double(ends.count) * Self.cutCost, on: .paths)
    }
    var run: [Leg] = []
    // The run at the start of a closed line waits, since the last one may lead into it.
    var opening: [Leg]?
    var travelled = 0.0
    var (index, left) = place(at: 0)
    func lift() throws(RenderError) {
      if opening == nil, isClosed, run.first?.from == legs.first?.from {
        opening = run
      } else if !run.isEmpty {
        try draw(run, false)
      }
      run.removeAll(keepingCapacity: true)
    }
    for leg in legs {
      defer { travelled += leg.length }
      guard let shown = leg.part(in: window) else {
        try lift()
        continue
      }
      if shown.from != leg.from { try lift() }
      if run.isEmpty, shown.from != leg.from || travelled > 0 {
        (index, left) = place(at: travelled + (shown.from - leg.from).length)
      }
      var done = 0.0
      while true {
        let step = min(left, shown.length - done)
        if index % 2 == 0, step > 0 || shown.length == 0 || length(at: index) == 0 {
          run.append(shown.part(from: done, to: step == left ? done + step : shown.length))
        }
        (done, left) = (done + step, left - step)
        guard left <= 0 else { break }
        try budget.spend(Self.cutCost, on: .paths)
        try lift()
        index = (index + 1) % ends.count
        left = length(at: index)
      }
      if shown.to != leg.to { try lift() }
    }
    let isLoop = isClosed && opening == nil && run.first?.from == legs.first?.from
    if !run.isEmpty || opening != nil { try draw(run + (opening ?? []), isLoop) }
  }
}
