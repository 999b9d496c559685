import GoldenTesting
import Testing
import ViewRaster

struct ClockTests {
  /// A view whose x is ten times its own time, inside views with some timings.
  private func dial(_ timings: [View.Timing]) -> Scene {
    var view = View(id: "dial", frame: Rect(x: 0, y: 0, width: 0, height: 0))
    var ramp = View.Animation(keyPath: "position.x", fromValue: -1000, toValue: 1000, duration: 200)
    ramp.beginTime = -100
    view.animations = [ramp]
    for timing in timings.reversed() {
      view = View(frame: Rect(x: 0, y: 0, width: 9, height: 9), subviews: [view])
      view.timing = timing
    }
    return Scene(root: View(subviews: [view]), size: Size(width: 9, height: 9))
  }

  private func time(of timings: [View.Timing], at time: Double) throws -> Double? {
    let views = try dial(timings).inspected("--time \(time)").views
    return views.contains { $0.view.isHidden } ? nil : views.last.map { $0.view.center.x / 10 }
  }

  @Test(
    arguments: [
      (View.Timing(beginTime: 1, speed: 2, timeOffset: 3), [nil, 3, 5, 7, 9]),
      (View.Timing(beginTime: 1, duration: 2, timeOffset: 3), [nil, 3, 4, nil, nil]),
      (View.Timing(beginTime: 1, duration: 2, fillMode: .backwards), [0, 0, 1, nil, nil]),
      (View.Timing(beginTime: 1, duration: 2, fillMode: .forwards), [nil, 0, 1, 2, 2]),
      (View.Timing(duration: 1.5, repeatCount: 2), [0, 1, 0.5, nil, nil]),
      (View.Timing(duration: 3, timeOffset: 2, repeatCount: .infinity), [2, 0, 1, 2, 0]),
      (View.Timing(duration: 1.5, autoreverses: true, fillMode: .both), [0, 1, 1, 0, 0]),
      (View.Timing(duration: 3, speed: -1), [3, 2, 1, nil, nil]),
      (View.Timing(duration: 1, speed: 0, timeOffset: 0.5), [0.5, 0.5, 0.5, 0.5, 0.5]),
    ] as [(View.Timing, [Double?])])
  func aViewsTimeFollowsItsTiming(timing: View.Timing, expected: [Double?]) throws {
    let times = try (0..<5).map { try time(of: [timing], at: Double($0))?.rounded(places: 5) }
    #expect(times == expected)
  }

  @Test func clocksNest() throws {
    let timings = [View.Timing(beginTime: 1, speed: 2), View.Timing(beginTime: 1, speed: 0.25)]
    expect(
      try #require(try time(of: timings, at: 4)), isNear: ((4 - 1) * 2 - 1) * 0.25, within: 1e-9)
  }

  /// Sound is laid out by the same passages as spans are.
  @Test(arguments: 0..<30) func aViewShowsExactlyWithinItsSpans(seed: Int) throws {
    var random = Random(seed: seed)
    let timings = (0..<3).map { _ in random.timing() }
    var scene = dial(timings)
    scene.duration = 2
    let spans = try #require(scene.inspected("--time 0").views[3].spans)
    for moment in (0..<20).map({ _ in random.number(0...2) }) {
      #expect(try (time(of: timings, at: moment) != nil) == spans.contains { $0.contains(moment) })
    }
  }

  @Test(arguments: 0..<12) func aFrameIsTheStillOfItsTimeUnderNestedClocks(seed: Int) throws {
    var random = Random(seed: seed)
    func timed(_ view: View) -> View {
      var view = view
      view.timing = random.chance(0.6) ? random.timing() : nil
      view.animations = [
        .init(keyPath: "position.x", toValue: 50, duration: random.number(0.2...2))
      ]
      if random.chance(0.3) { view.image = Image("blink.gif") }
      view.subviews = view.subviews.map(timed)
      return view
    }
    var scene = random.scene()
    scene.root.subviews = scene.root.subviews.map(timed)
    if seed < 3 {
      var clip = View(frame: Rect(x: 0, y: 0, width: 45, height: 80))
      clip.image = Image(video: Image.Video("walk.mp4", start: 1.5, end: 2.4, loops: true))
      clip.timing = View.Timing(
        duration: 0.6, speed: [1, -1, 2][seed], repeatCount: 9, autoreverses: true)
      scene.root.subviews.append(clip)
    }
    (scene.duration, scene.source.directory) = (1.5, projectFolder + "/Scenes/assets")
    var frames: [(rgba: [UInt8], time: Double)] = []
    try Renderer.trusting.frames(of: scene, options: ExportOptions(flags: "--fps 6")) {
      frames.append(($0.rgba, $1))
    }
    #expect(frames.count == 9)
    for (rgba, time) in frames {
      let isEqual = try Pixels(scene, "--time \(time)").rgba == rgba
      #expect(isEqual, "at \(time)")
    }
  }
}

extension Random {
  fileprivate mutating func timing() -> View.Timing {
    var timing = View.Timing(
      beginTime: number(-0.2...0.5), speed: pick([1, 1, 2, 0.5, -1, 0]),
      timeOffset: pick([0, number(0...1)]), fillMode: pick(View.Animation.FillMode.allCases))
    guard chance(0.7) else { return timing }
    timing.duration = number(0.2...1)
    (timing.repeatCount, timing.autoreverses) = (pick([0, 2.5, .infinity]), chance(0.4))
    return timing
  }
}
