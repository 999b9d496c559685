import Foundation
import GoldenTesting
import Testing
import ViewRaster

struct MotionTests {
  /// Repainting, remembered subtrees, kept textures and patches may never show.
  @Test(arguments: 0..<40)
  func frameOfALosslessExportIsTheStillOfItsTime(seed: Int) throws {
    var random = Random(seed: seed)
    let scene = random.movingScene()
    let flags =
      random.pick([
        "--scale 3", "--scale 3", "--width 311", "--trim --outline 3",
        "--width 150 --trim --background white",
        "--view root.subviews[1] --scale 2",
      ]) + " --fps 6"
    let format = random.pick(["apng", "animated-webp --quality 100"])
    let export = try scene.exported("\(flags) --format \(format)")
    #expect(export.frameCount == 6)
    var streamed: [[UInt8]] = []
    try Renderer().frames(of: scene, options: ExportOptions(flags: flags)) { picture, _ in
      streamed.append(picture.rgba)
    }
    var player = View(
      frame: Rect(x: 0, y: 0, width: Double(export.width), height: Double(export.height)))
    player.image = Image(dataURI(export.bytes))
    for (index, frame) in streamed.enumerated() {
      let still = try Pixels(scene, "\(flags) --time \(Double(index) / 6)").rgba
      let stored = try Pixels(Scene(root: player), "--time \((Double(index) + 0.5) / 6)").rgba
      let matches = [frame == still, stored == still]
      #expect(matches == [true, true], "frame \(index) with \(flags)")
    }
  }

  @Test(arguments: 0..<30)
  func writtenAnimationsReadBackEqual(seed: Int) throws {
    var random = Random(seed: seed)
    let scene = random.movingScene()
    #expect(try Scene(json: JSONEncoder().encode(scene)) == scene)
  }

  /// Setting a part of a transform to what it is splits the matrix and joins it again.
  @Test(arguments: 0..<50)
  func splittingATransformLosesNothing(seed: Int) throws {
    var random = Random(seed: seed)
    let matrix = (0..<16).map { $0 == 15 ? 1 : random.number(-2...2) / ($0 % 4 == 3 ? 500 : 1) }
    var view = View(frame: Rect(x: 0, y: 0, width: 9, height: 9))
    view.transform = Transform(rows: matrix)
    if random.chance(0.5) { view.transform = Transform(view.transform.affine) }
    var nothing = View.Animation(keyPath: "transform.rotation.x", duration: 1)
    nothing.byValue = 0
    view.animations = [nothing]
    let shown = try Scene(root: view).inspected("--time 0.5").views[0].view
    #expect(isClose(shown.transform.matrix, view.transform.matrix))
  }

  @Test func aValueOfTheWrongTypeFromSwiftIsNamed() {
    var view = View(frame: Rect(x: 0, y: 0, width: 9, height: 9))
    view.animations = [View.Animation(keyPath: "position", toValue: 4)]
    expectError(.scene, containing: "root.animations[0]", "expected a point") {
      try Scene(root: view).exported()
    }
  }

  @Test func anErrorOfTheReceiverEndsTheFrames() throws {
    var times: [Double] = []
    #expect(throws: CancellationError.self) {
      try Renderer().frames(
        of: Scene(named: "format-2/motion"), options: ExportOptions(flags: "--fps 4")
      ) { _, time in
        times.append(time)
        if time == 0.5 { throw CancellationError() }
      }
    }
    #expect(times == [0, 0.25, 0.5])
  }
}

extension Random {
  /// A second of motion over a still background, with text and images among the views.
  fileprivate mutating func movingScene() -> Scene {
    var scene = scene()
    let keepsBackdrops = chance(0.3)
    scene.root.subviews = scene.root.subviews.map { animating($0, keepsBackdrops: keepsBackdrops) }
    scene.root.subviews[1].animations.append(animation())
    scene.root.subviews.insert(
      View(frame: Rect(x: 4, y: 4, width: 80, height: 80), backgroundColor: color()), at: 0)
    scene.root.subviews.append(
      View(frame: Rect(x: 60, y: 9, width: 20, height: 70), backgroundColor: color()))
    scene.root.clipsToBounds = chance(0.5)
    scene.duration = 1
    scene.source.directory = projectFolder + "/Scenes/assets"
    return scene
  }

  private mutating func animating(_ original: View, keepsBackdrops: Bool) -> View {
    var view = original
    if !keepsBackdrops { view.backdropBlur = 0 }
    if chance(0.2) { view.text = Text(pick(["Hi 🙂", "Wave"]), color: color()) }
    if chance(0.3) {
      view.image = Image(pick(["hills.jpg", "star.png", "badge.svg", "blink.gif"]))
    }
    if chance(0.1) { view.filters = [pick([.blur(1.5), .sepia(1), .pixellate(4)])] }
    if chance(0.25) { view.animations = (0..<whole(1...2)).map { _ in animation() } }
    if chance(0.3) { view.mask?.animations = [animation()] }
    view.subviews = view.subviews.map { animating($0, keepsBackdrops: keepsBackdrops) }
    return view
  }

  private mutating func animation() -> View.Animation {
    let choices: [(String, View.Animation.Value)] = [
      ("position", .point(point(10...80))), ("bounds.origin", .point(point(-20...20))),
      ("bounds.size.width", .number(number(5...90))), ("opacity", .number(number(0...1))),
      ("transform.rotation.z", .number(number(-7...7))),
      ("transform.scale", .number(number(0.2...2))),
      ("transform", .transform(.rotateY(1).then(.perspective(300)))), ("hidden", true),
      ("backgroundColor", .color(color())), ("cornerRadius", .number(number(0...30))),
      ("shadowOpacity", 1), ("zPosition", .number(number(-3...3))),
    ]
    let (keyPath, value) = pick(choices)
    var animation = View.Animation(keyPath: keyPath, toValue: value, duration: number(0.2...1))
    animation.beginTime = chance(0.5) ? number(0...0.6) : 0
    animation.autoreverses = chance(0.3)
    animation.timingFunction = pick([.linear, .easeInEaseOut])
    if chance(0.2) { animation.spring = .init(duration: 0.4, bounce: 0.5) }
    return animation
  }
}
