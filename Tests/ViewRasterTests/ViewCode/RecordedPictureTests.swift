import GoldenTesting
import Testing
import UIKit

/// The pictures that were recorded on iOS, from view code and at the tolerances of their scenes.
@MainActor @Suite(.needsShared) struct RecordedPictureTests {
  private func check(_ name: String, _ view: UIView) throws {
    let tolerances = try Shared.decode(
      [String: UIKitTests.Tolerance].self, from: "uikit/pixels/tolerances.json")
    let tolerance = try #require(tolerances[name])
    let recorded = try Pixels(contentsOfFile: "\(Shared.folder)/uikit/pixels/\(name).png")
    let format = UIGraphicsImageRendererFormat().with {
      $0.scale = CGFloat(recorded.width) / view.bounds.width
    }
    let image = UIGraphicsImageRenderer(bounds: view.bounds, format: format).image {
      view.layer.render(in: $0.cgContext)
    }
    let difference = try Pixels(image).difference(from: recorded)
    #expect(difference.mean <= tolerance.mean, "\(name)")
    #expect(difference.percentOver16 <= tolerance.percentOver16, "\(name)")
  }

  private func square(_ side: CGFloat, _ color: UIColor? = .white, _ subviews: UIView...) -> UIView
  {
    UIView(CGRect(0, 0, side, side), color, subviews)
  }

  private func box(_ frame: CGRect, _ color: UIColor?, style: (CALayer) -> Void) -> UIView {
    UIView(frame, color).with { style($0.layer) }
  }

  @Test func bordersAndCorners() throws {
    let (small, large) = (CGRect(0, 0, 100, 100), CGRect(0, 0, 200, 200))
    let clipped = box(CGRect(20, 20, 100, 100), .green) {
      ($0.cornerRadius, $0.masksToBounds, $0.borderWidth) = (20, true, 2)
    }
    try check("basic-border-clipped", square(140, .white, clipped))
    try check(
      "basic-border-hairline", square(200, .red, box(large, nil) { $0.borderWidth = 1 / 3 }))
    try check("basic-border-square", box(small, .red) { $0.borderWidth = 4 })
    let thin = box(small, .blue) {
      ($0.cornerRadius, $0.borderWidth, $0.borderColor) = (10, 1, UIColor.orange.cgColor)
    }
    try check("basic-border-thin-rounded", square(100, .white, thin))
    let capsule = box(CGRect(0, 0, 200, 100), .blue) { $0.cornerRadius = 50 }
    try check("basic-capsule-wide", UIView(capsule.frame, .white, [capsule]))
    try check("basic-circle", box(large, .red) { $0.cornerRadius = 100 })
    let oversized = box(CGRect(0, -1000, 1200, 2200), nil) { $0.borderWidth = 5 }
    try check(
      "basic-clip-oversized-border", square(200, .red, oversized).with { $0.clipsToBounds = true })
    try check("basic-corner-small", square(100, .white, box(small, .blue) { $0.cornerRadius = 10 }))
    let smooth = box(CGRect(25, 25, 50, 50), .red) {
      ($0.cornerRadius, $0.cornerCurve, $0.masksToBounds) = (10, .continuous, true)
    }
    try check("effect-corner-continuous", square(100, .white, smooth))
    let two = box(large, .red) {
      ($0.cornerRadius, $0.cornerCurve, $0.maskedCorners) = (
        50, .continuous, [.layerMinXMinYCorner, .layerMaxXMaxYCorner]
      )
    }
    try check("effect-masked-corners-stand-in", two)
  }

  @Test func images() throws {
    func view(_ file: String, _ mode: UIView.ContentMode) -> UIView {
      UIImageView(
        image: UIImage(contentsOfFile: "\(Shared.folder)/uikit/pixels/images/\(file).png")
      )
      .with { ($0.frame, $0.contentMode) = (CGRect(0, 0, 100, 100), mode) }
    }
    try check("basic-image-aspect-fill", square(100, .white, view("photo", .scaleAspectFill)))
    try check("basic-image-aspect-fit", square(100, .white, view("photo", .scaleAspectFit)))
    try check("basic-image-center", square(100, .white, view("photo", .center)))
    try check("basic-image-stretch", square(100, .white, view("photo", .scaleToFill)))
    try check("basic-image-translucent", square(100, .blue, view("ramp", .scaleAspectFit)))
  }

  @Test func boundsAndTransforms() throws {
    func corners(from start: CGFloat, _ color: UIColor) -> [UIView] {
      [0, 90].flatMap { y in
        [0, 90].map { x in UIView(CGRect(start + x, start + y, 10, 10), color) }
      }
    }
    let scrolled = UIView(CGRect(50, 50, 100, 100), .lightGray, corners(from: 0, .blue))
    scrolled.bounds.origin = CGPoint(x: 25, y: 25)
    try check(
      "basic-bounds-origin",
      UIView(CGRect(0, 0, 200, 200), .white, [scrolled] + corners(from: 50, .red)))

    let turned = UIView(CGRect(45, 90, 10, 30), .blue)
    turned.transform = CGAffineTransform(rotationAngle: .pi / 3).scaledBy(x: 3, y: 3)
    let others = [UIView(CGRect(40, 35, 20, 20), .red), UIView(CGRect(35, 155, 30, 10), .green)]
    try check(
      "basic-transform-rotate-scale", UIView(CGRect(0, 0, 100, 200), .white, [turned] + others))

    let pairs = [0.15, 0.4].flatMap { alpha in
      [
        UIView(CGRect(30, 30, 140, 140), .red.withAlphaComponent(alpha)),
        UIView(CGRect(90, 90, 80, 80), .green.withAlphaComponent(alpha)),
      ]
    }
    pairs[2].transform = CGAffineTransform(translationX: -20, y: 10)
    pairs[3].transform = CGAffineTransform(scaleX: 0.8, y: 0.8)
    try check("basic-transform-translate-scale", UIView(CGRect(0, 0, 200, 200), .white, pairs))
  }

  @Test func gradientsOffscreen() throws {
    func ramp(_ side: CGFloat, _ colors: [UIColor], _ change: (CAGradientLayer) -> Void = { _ in })
      -> UIView
    {
      let layer = CAGradientLayer().with {
        ($0.frame, $0.colors) = (CGRect(0, 0, side, side), colors.map(\.cgColor))
      }
      return square(side).with { $0.layer.addSublayer(layer.with(change)) }
    }
    try check("effect-gradient-vertical", ramp(100, [.red, .yellow]))
    try check(
      "effect-gradient-diagonal-reversed",
      ramp(200, [.green, .blue]) { ($0.startPoint, $0.endPoint) = (CGPoint(x: 1, y: 1), .zero) })
  }

  @Test func translucentViews() throws {
    func nested(_ frame: CGRect, _ color: UIColor, inset: CGFloat) -> UIView {
      UIView(frame, color.withAlphaComponent(0.2)).with {
        $0.addSubview(UIView($0.bounds.insetBy(dx: inset, dy: inset), $0.backgroundColor))
      }
    }
    let both = square(
      200, .white, nested(CGRect(25, 25, 150, 150), .red, inset: 20),
      nested(CGRect(85, 85, 80, 80), .green, inset: 10))
    try check("basic-translucent-nested", both)
    try check("basic-translucent", square(200, UIColor(white: 0, alpha: 0.3)))
  }

  /// Grey ghosts of a square of four colours, over a grid that `draw(_:)` paints.
  private func ghosts(_ transforms: [CATransform3D]) -> UIView {
    let grid = CustomView(CGRect(0, 0, 150, 150)) { context in
      context.setStrokeColor(UIColor.lightGray.cgColor)
      context.setLineWidth(0.5)
      for place in stride(from: 5, to: 150, by: 10) {
        context.addLines(between: [CGPoint(x: place, y: 0), CGPoint(x: place, y: 150)])
        context.addLines(between: [CGPoint(x: 0, y: place), CGPoint(x: 150, y: place)])
      }
      context.strokePath()
    }
    let middle = CGRect(65, 65, 20, 20)
    let ghosts = transforms.map { transform in
      UIView(middle, .lightGray).with { ($0.alpha, $0.transform3D) = (0.5, transform) }
    }
    let quarters = [UIColor.red, .green, .blue, .yellow].enumerated().map {
      UIView(CGRect(x: $0 % 2 * 10, y: $0 / 2 * 10, width: 10, height: 10), $1)
    }
    return UIView(grid.frame, .white, [grid] + ghosts + [UIView(middle, nil, quarters)])
  }

  @Test func skewsAndPerspective() throws {
    let skews = [CGAffineTransform(1, 0, 2, 1, -45, -20), CGAffineTransform(1, 0, 2, 1, 40, 10)]
    try check("effect-affine-skew", ghosts(skews.map(CATransform3DMakeAffineTransform)))
    let turned = CATransform3DConcat(
      CATransform3DMakeRotation(.pi / 3, 0, 1, 0), CATransform3DMakeScale(2, 2, 1))
    let seen = [0, -0.05, 0.05].map { (depth: CGFloat) in
      var eye = CATransform3DIdentity
      eye.m34 = depth
      return CATransform3DConcat(turned, eye)
    }
    try check("effect-perspective", ghosts(seen))
  }

  @Test func masksAndShadows() throws {
    let large = CGRect(0, 0, 200, 200)
    let outline = UIBezierPath(
      roundedRect: large, byRoundingCorners: [.topLeft, .bottomRight],
      cornerRadii: CGSize(width: 50, height: 50))
    try check(
      "effect-mask-two-corners",
      box(large, .red) { $0.mask = CAShapeLayer().with { $0.path = outline.cgPath } })
    let plain = box(CGRect(100, 100, 200, 200), .red) {
      ($0.shadowOpacity, $0.shadowRadius, $0.shadowOffset) = (1, 5, .zero)
    }
    try check("effect-shadow-black-2x", square(400, nil, plain))
    let glowing = box(CGRect(20, 20, 60, 60), .green) {
      ($0.cornerRadius, $0.shadowOpacity, $0.shadowRadius, $0.shadowOffset) = (10, 1, 8, .zero)
      ($0.shadowColor, $0.shadowPath) = (
        UIColor.magenta.cgColor, UIBezierPath(roundedRect: $0.bounds, cornerRadius: 10).cgPath
      )
    }
    try check("effect-shadow-magenta", square(100, .white, glowing))
    let drawn = CustomView(large) { context in
      context.setFillColor(red: 0.288, green: 0.576, blue: 0.994, alpha: 1)
      context.addPath(
        CGPath(
          roundedRect: CGRect(50, 50, 100, 100), cornerWidth: 12, cornerHeight: 12, transform: nil))
      context.fillPath()
    }
    let caster = box(large, nil) {
      ($0.shadowOpacity, $0.shadowRadius, $0.shadowOffset) = (0.9, 6, CGSize(width: 0, height: 5))
    }
    try check("effect-shadow-offset-soft", square(200, nil, caster.holding(drawn)))
  }
}
