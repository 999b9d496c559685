import Budgeting
import ViewTree

/// The map from an outer time to an inner one. Views, clips, moving images and music all run on it.
struct Clock: Hashable, Sendable {
  private let timing: View.Timing
  /// One run, and all runs together, in its own seconds.
  private let duration, length: Double
  /// What is added to every reading: the second of a file at which its part starts.
  private var origin = 0.0

  /// Times such as n / 30 miss an end by this much.
  private static let noise = 1e-9
  /// A clock that is held stops this far before its end, so that what ends with it still shows.
  private static let lastInstant = 1e-7

  init(_ timing: View.Timing) {
    self.timing = timing
    duration = max(timing.duration ?? .infinity, Self.noise)
    // Apps write "for ever" as the largest float.
    let count = timing.repeatCount >= 1e9 ? .infinity : timing.repeatCount
    length = duration * (timing.autoreverses ? 2 : 1) * (count > 0 ? count : 1)
  }

  /// The clock of a file. `plays` is 0 for ever.
  init(playing part: ClosedRange<Double>, plays: Int, from beginTime: Double = 0) {
    let count = plays == 0 ? .infinity : Double(plays)
    self.init(
      View.Timing(
        beginTime: beginTime, duration: part.upperBound - part.lowerBound, repeatCount: count,
        fillMode: .both))
    origin = part.lowerBound
  }

  var beginTime: Double { timing.beginTime }

  /// The outer time at which its span ends, if it does.
  var end: Double? { endTime.isFinite ? endTime : nil }

  /// The outer time at which it has run once, if it has a duration.
  var firstEnd: Double? {
    let time = beginTime + min(length, cycle) / abs(timing.speed)
    return time.isFinite ? time : nil
  }

  /// Gives nil outside its span, unless it is held there.
  func time(at outer: Double) -> Double? { reading(at: outer)?.time }

  /// The outer time at which it has played all up to an inner time, for a clock without a duration.
  func outerTime(after inner: Double) -> Double? {
    let ahead = timing.speed < 0 ? timing.timeOffset : inner - timing.timeOffset
    return duration.isFinite || timing.speed == 0
      ? nil : beginTime + max(0, ahead) / abs(timing.speed)
  }

  /// What becomes of the outer clock's passages on this one.
  func passages(in outer: [Passage], budget: Budget) throws(RenderError) -> [Passage] {
    var inner: [Passage] = []
    for passage in outer {
      let (from, to) = (passage.span.lowerBound, passage.span.upperBound)
      let ends = [passage.time, passage.time + (to - from) * passage.rate]
      let turns = try turns(from: min(ends[0], ends[1]), to: max(ends[0], ends[1]), budget: budget)
      let cuts = turns.map { from + ($0 - passage.time) / passage.rate }
      let edges = [from] + cuts.filter { $0 > from && $0 < to }.sorted() + [to]
      for (start, end) in zip(edges, edges.dropFirst()) where end - start > Self.lastInstant {
        // The middle lies safely between two turns.
        let half = (end - start) / 2
        guard let middle = reading(at: passage.time + (start + half - from) * passage.rate)
        else { continue }
        let rate = middle.rate * passage.rate
        let time = middle.time - half * rate
        if time.isFinite { inner.append(Passage(start..<end, time: time, rate: rate)) }
      }
    }
    return inner
  }

  private var cycle: Double { timing.autoreverses ? 2 * duration : duration }
  private var endTime: Double { beginTime + length / abs(timing.speed) }

  /// A single run goes on from its offset. Anything else goes round within the duration.
  private var wraps: Bool {
    duration.isFinite && (length != duration || (timing.speed < 0 && timing.timeOffset < duration))
  }

  private func reading(at outer: Double) -> (time: Double, rate: Double)? {
    var (run, rate) = (max(0, outer - beginTime) * abs(timing.speed), timing.speed)
    if outer < beginTime - Self.noise {
      guard timing.fillMode == .backwards || timing.fillMode == .both else { return nil }
      rate = 0
    } else if run > length - Self.noise {
      guard timing.fillMode == .forwards || timing.fillMode == .both else { return nil }
      (run, rate) = (max(0, length - Self.lastInstant), 0)
    }
    var time = timing.timeOffset + (timing.speed < 0 ? -run : run)
    if wraps {
      let cycles = (time + (timing.speed < 0 ? -Self.noise : Self.noise)) / cycle
      time = (time - cycles.rounded(.down) * cycle).clamped(to: 0...cycle)
      if time > duration { (time, rate) = (cycle - time, -rate) }
    }
    return time.isFinite ? (origin + time, rate) : nil
  }

  /// The outer times between two at which it starts, stops, jumps or turns round.
  private func turns(from: Double, to: Double, budget: Budget) throws(RenderError) -> [Double] {
    try budget.spend(2000, on: .motion)
    let (first, last) = (max(from, beginTime), min(to, endTime))
    guard wraps, timing.speed != 0, first < last else { return [beginTime, endTime] }
    let runs = [first, last].map {
      (timing.timeOffset + ($0 - beginTime) * timing.speed) / duration
    }
    let count = abs(runs[1] - runs[0]) + 1
    try budget.spend(2000 * count, on: .motion)
    let lowest = min(runs[0], runs[1]).rounded(.up)
    return [beginTime, endTime]
      + (0..<Int(saturating: count)).map {
        beginTime + ((lowest + Double($0)) * duration - timing.timeOffset) / timing.speed
      }.filter { $0 > first && $0 < last }
  }
}

extension Clock {
  /// The seconds of a file from `start` to `end`, as far as it has them.
  static func part(from start: Double, to end: Double?, ofFileLasting length: Double)
    -> ClosedRange<Double>
  {
    start...max(start, min(end ?? length, length))
  }
}
