import Foundation
import SceneFormat
import Testing
import ViewRaster

/// Every row of the values that were recorded from Apple's software.
@Suite(.needsShared) struct RecordedMotionTests {
  private typealias Spring = View.Animation.Spring

  private struct Recordings: Decodable {
    let samples: [Sample]
    let settling, perceptual, uiViewSprings: [[String: JSONValue]]
  }

  private struct Sample: Decodable {
    let id: String
    let model: [String: Double]?
    let animations: [JSONValue]
    let times: [Double]
    let expect: [String: [JSONValue]]
    let tolerance: Double
  }

  private let recordings: Recordings

  init() throws { recordings = try Shared.decode(Recordings.self, from: "uikit/motion.json") }

  @Test func samples() throws {
    #expect(recordings.samples.count == 62)
    let differing = try recordings.samples.filter { sample in
      try sample.expect.contains { key, values in
        try zip(sample.times, values).contains { time, value in
          let wanted = value.numbers.map { key == "opacity" ? $0.clamped(to: 0...1) : $0 }
          return try !isClose(
            Self.value(of: key, in: sample, at: time), wanted, within: sample.tolerance)
        }
      }
    }
    #expect(differing.map(\.id) == ["spring-clamped"])
  }

  /// Apple treats this spring as critically damped. Its equation has the roots −15 ± √125.
  @Test func anOverdampedSpringFollowsPhysics() throws {
    let sample = try #require(recordings.samples.first { $0.id == "spring-clamped" })
    let slow = -15 + 125.0.squareRoot()
    let fast = -15 - 125.0.squareRoot()
    for time in sample.times {
      let left = (fast * exp(slow * time) - slow * exp(fast * time)) / (fast - slow)
      #expect(try isClose(Self.value(of: "position.x", in: sample, at: time), [100 * (1 - left)]))
    }
  }

  @Test func settling() {
    let differing = recordings.settling.compactMap { row -> [Double]? in
      let spring = Spring(
        mass: row.number("mass"), stiffness: row.number("stiffness"),
        damping: row.number("damping"),
        initialVelocity: row.number("initialVelocity"))
      return isClose([spring.settlingDuration], [row.number("settlingDuration")])
        ? nil : [spring.stiffness, spring.damping, spring.settlingDuration]
    }
    // Both are overdamped: 1.171·exp(−3.82 t) and 1.067·exp(−1.771 t) are left.
    #expect(differing == [[100, 30, 1.9], [50, 30, 4.0]])
  }

  @Test func perceptualSprings() {
    #expect(recordings.perceptual.count == 7)
    for row in recordings.perceptual {
      let spring = Spring(duration: row.number("perceptualDuration"), bounce: row.number("bounce"))
      let settling = row.number("bounce") < 0 ? 1.4 : row.number("settlingDuration")
      #expect(
        isClose(
          [spring.stiffness, spring.damping, spring.settlingDuration],
          [row.number("stiffness"), row.number("damping"), settling]))
    }
  }

  @Test func springsOfUIView() {
    #expect(recordings.uiViewSprings.count == 9)
    for row in recordings.uiViewSprings {
      let spring = Spring(
        duration: row.number("duration"), dampingRatio: row.number("dampingRatio"))
      let ratios = [
        spring.stiffness / row.number("stiffness"), spring.damping / row.number("damping"),
      ]
      #expect(isClose(ratios, [1, 1], within: 1e-4))
    }
  }

  private static func value(of key: String, in sample: Sample, at time: Double) throws -> [Double] {
    let root: JSONValue = [
      "bounds": [0, 0, 10, 10],
      "center": JSONValue(numbers: [sample.model?["position.x"] ?? 0, 0]),
      "alpha": .number(sample.model?["opacity"] ?? 1),
      "animations": .array(sample.animations.map(inSceneFormat)),
    ]
    let view = try Scene(json: root.bytes()).inspected("--time \(time)").views[0].view
    let color = view.backgroundColor
    let values = [
      "opacity": [view.alpha], "position": view.center.numbers, "position.x": [view.center.x],
      "hidden": [view.isHidden ? 1 : 0], "transform": view.transform.numbers,
      "backgroundColor": [color.red, color.green, color.blue, color.alpha],
    ]
    return try #require(values[key])
  }

  /// The recordings name each animation's class, and list a spring's numbers among its own.
  private static func inSceneFormat(_ recorded: JSONValue) -> JSONValue {
    guard case .object(var keys) = recorded else { return recorded }
    if keys.removeValue(forKey: "type") == "spring" {
      var spring: [String: JSONValue] = [:]
      for name in ["mass", "stiffness", "damping", "initialVelocity"] {
        spring[name] = keys.removeValue(forKey: name)
      }
      keys["spring"] = .object(spring)
    }
    if case .array(let members) = keys["animations"] {
      keys["animations"] = .array(members.map(inSceneFormat))
    }
    return .object(keys)
  }
}

extension JSONValue {
  fileprivate var numbers: [Double] {
    switch self {
    case .bool(let flag): [flag ? 1 : 0]
    case .number(let number): [number]
    case .array(let items): items.flatMap(\.numbers)
    default: []
    }
  }
}

extension [String: JSONValue] {
  fileprivate func number(_ key: String) -> Double { self[key]?.numbers.first ?? .nan }
}
