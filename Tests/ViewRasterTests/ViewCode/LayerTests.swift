import GoldenTesting
import Testing
import UIKit
import ViewCapture
import ViewRaster

@MainActor struct LayerTests {
  private let root = UIView(CGRect(0, 0, 100, 100))

  @Test func aViewHasTheLayerOfItsClass() throws {
    final class Ramp: UIView { override class var layerClass: AnyClass { CAGradientLayer.self } }
    let view = Ramp(frame: CGRect(0, 0, 10, 100))
    try #require(view.layer as? CAGradientLayer).colors = [
      UIColor.black.cgColor, UIColor.white.cgColor,
    ]
    #expect(view.layer.delegate === view)
    #expect(try isClose(Pixels(view)[5, 25], [65, 65, 65, 255], within: 1))
  }

  @Test func aShapeLayerStrokesAPartOfItsPath() throws {
    let ring = CAShapeLayer()
    ring.path =
      UIBezierPath(
        arcCenter: root.center, radius: 40, startAngle: 0, endAngle: 2 * .pi, clockwise: true
      ).cgPath
    (ring.fillColor, ring.strokeColor, ring.lineWidth, ring.strokeEnd) = (
      nil, UIColor.red.cgColor, 4, 0.25
    )
    root.layer.addSublayer(ring)
    #expect(try Pixels(root).box() == [50, 50, 92, 92])
    expect(try Pixels(root).area, isNear: 4 * 20 * .pi, within: 1)
  }

  @Test func aLayerHasAClockOfItsOwn() throws {
    let (late, paused, now) = (CALayer(), CALayer(), CACurrentMediaTime())
    for layer in [late, paused] {
      (layer.frame, layer.backgroundColor) = (CGRect(0, 0, 10, 10), UIColor.red.cgColor)
      let slide = CABasicAnimation(keyPath: "position.x")
      (slide.byValue, slide.duration) = (80, 8)
      layer.add(slide, forKey: nil)
      root.layer.addSublayer(layer)
    }
    (late.beginTime, late.speed, late.duration) = (now + 1, 2, 6)
    #expect(late.convertTime(now + 3, from: nil) == 4 && late.convertTime(4, to: nil) == now + 3)
    (paused.timeOffset, paused.speed) = (paused.convertTime(now, from: nil) + 1, 0)
    let scene = try Capture(of: root).scene
    let boxes = try [0.5, 3, 4].map { try Pixels(scene, "--scale 1 --time \($0)").box() }
    #expect(boxes == [[10, 0, 20, 10], [10, 0, 50, 10], [10, 0, 20, 10]])
  }

  @Test func aTextLayerStartsAtItsTop() throws {
    root.layer.addSublayer(
      CATextLayer().with { ($0.frame, $0.string, $0.fontSize) = (root.bounds, "H", 40) })
    let font = UIFont.systemFont(ofSize: 40)
    let box = try Pixels(root).box { $0.w > 127 }
    #expect(isClose([box[1], box[3]], [font.ascender - font.capHeight, font.ascender], within: 1))
  }

  @Test func aTransformTimesItsInverseIsTheIdentity() {
    var turn = CATransform3DTranslate(CATransform3DMakeRotation(1, 1, 2, 3), 4, 5, 6)
    turn.m34 = -0.01
    let product = CATransform3DConcat(turn, CATransform3DInvert(turn))
    #expect(
      isClose([product.m11, product.m12, product.m34, product.m41, product.m44], [1, 0, 0, 0, 1]))
  }

  @Test func animationsBecomeTheScenes() throws {
    let dot = UIView(CGRect(0, 0, 10, 10), .black)
    root.addSubview(dot)
    let slide = CABasicAnimation(keyPath: "position.x")
    (slide.fromValue, slide.toValue, slide.duration, slide.beginTime) = (
      5, 85, 2, CACurrentMediaTime() + 1
    )
    dot.layer.add(slide, forKey: "slide")
    slide.toValue = 0
    let grow = CAKeyframeAnimation(keyPath: "transform")
    (grow.values, grow.duration) = (
      [CATransform3DIdentity, NSValue(caTransform3D: CATransform3DMakeScale(1, 0.2, 1))], 3
    )
    dot.layer.add(grow, forKey: nil)
    #expect(try Pixels(root, "--scale 1 --time 1.5").box() == [20, 2, 30, 8])
  }

  @Test func anAnimationThatNoSceneCanPlayIsRefused() {
    root.layer.add(
      CABasicAnimation(keyPath: "opacity").with { $0.toValue = "half" }, forKey: "fade")
    expectError(.scene, containing: "\"fade\"", "String") { try Capture(of: root) }
  }

  @Test func aCaptureIsWrittenWholeAndRendersOnAnyThread() async throws {
    let photo = UIImageView(
      image: UIImage(contentsOfFile: projectFolder + "/Scenes/assets/star.png"))
    let capture = try Capture(of: photo)
    #expect(capture.scene.size == Size(width: 320, height: 320) && capture.scene.scale == 3)
    let direct = try Pixels(photo)
    try await Task.detached {
      try withTemporaryFolder { folder in
        try capture.write(toFolder: folder + "/new")
        let stored = try Pixels(Scene(contentsOfFile: folder + "/new/scene.json"), "--scale 1")
        #expect(stored.difference(from: direct).max == 0 && stored.area > 0)
      }
    }.value
  }
}
