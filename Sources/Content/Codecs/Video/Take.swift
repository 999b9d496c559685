import Budgeting
import Subprocesses
import ViewTree

/// The samples of one file from one second on, at one speed. They stream from a decoder, and stay
/// only where several passages play them, as in a loop.
final class Take {
  private let file: SoundFile
  private let time, speed: Double
  /// The longest use, in stereo samples, and the uses that are not over.
  private var (length, uses) = (0, 0)
  private var decoder: (run: ToolRun, lease: MemoryBudget.Lease)?
  private var kept: (samples: [Float], lease: MemoryBudget.Lease)?

  /// Sound is stretched by a chain of filters, which grows with the factor.
  private static let speeds = 0.01...100.0

  init(_ file: SoundFile, time: Double, speed: Double) throws(RenderError) {
    guard Self.speeds.contains(abs(speed)) else {
      let fact =
        "the sound of \(file.name) would play at \(speed.compactDescription) times its speed"
      throw RenderError(.limit, fact + ", past the limits of 0.01 and 100; make it \"muted\"")
    }
    (self.file, self.time, self.speed) = (file, time, speed)
  }

  func addUse(of count: Int) { (length, uses) = (max(length, count), uses + 1) }

  func endUse() {
    uses -= 1
    if uses == 0 { (decoder, kept) = (nil, nil) }
  }

  /// A take with one use is read in order.
  func samples(_ range: Range<Int>, budget: Budget) throws(RenderError) -> ArraySlice<Float> {
    if uses > 1, kept == nil {
      let lease = try budget.lease(8 * Double(length))
      kept = (try read(length, budget: budget), lease)
      decoder = nil
    }
    guard let kept else { return try read(range.count, budget: budget)[...] }
    return kept.samples[2 * range.lowerBound..<2 * range.upperBound]
  }

  private func read(_ count: Int, budget: Budget) throws(RenderError) -> [Float] {
    let seconds = Double(length) / SoundFile.rate
    let running =
      if let decoder { decoder } else {
        try file.decoder(from: time, speed: speed, seconds: seconds, budget: budget)
      }
    decoder = running
    var samples = [Float](repeating: 0, count: 2 * count)
    let byteCount = try running.run.read(into: &samples, budget: budget)
    // A decoder that starts after the sound has ended gives nothing, which is silence.
    if byteCount < 8 * count, let failure = try running.run.finish(budget: budget) {
      throw RenderError(.asset, "cannot read the sound of \(file.name): \(failure)")
    }
    return samples
  }
}
