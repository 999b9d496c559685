import GoldenTesting
import Testing
import UIKit

@MainActor struct ViewTests {
  private let root = UIView(CGRect(0, 0, 200, 100))

  private func constrained<Kind: UIView>(_ view: Kind, in parent: UIView? = nil) -> Kind {
    view.translatesAutoresizingMaskIntoConstraints = false
    (parent ?? root).addSubview(view)
    return view
  }

  private func sized(_ width: CGFloat, _ height: CGFloat) -> UIView {
    CustomView().with { $0.size = CGSize(width: width, height: height) }
  }

  @Test func layoutRunsFromTheTopDownAndOnlyWhereItIsNeeded() {
    final class Logger: UIView {
      var log: () -> Void = {}
      override func layoutSubviews() {
        log()
        subviews.first?.frame = bounds
      }
    }
    final class Screen: UIViewController {
      var calls: [String] = []
      override func loadView() {
        func logger(_ name: String) -> UIView {
          Logger().with { $0.log = { [unowned self] in calls.append(name) } }
        }
        view = logger("outer").holding(logger("inner"))
      }
      override func viewDidLoad() { calls.append("loaded") }
      override func viewWillAppear(_ animated: Bool) { calls.append("appears") }
      override func viewDidLayoutSubviews() { calls.append("did") }
    }
    let (window, screen) = (UIWindow(), Screen())
    window.rootViewController = screen
    window.makeKeyAndVisible()
    for _ in 0..<2 { window.layoutIfNeeded() }
    #expect(screen.calls == ["loaded", "appears", "outer", "did", "inner"])
    #expect(
      screen.view.subviews[0].safeAreaInsets == UIEdgeInsets(top: 59, left: 0, bottom: 34, right: 0)
    )
  }

  @Test func freeGuidesShareTheRoom() {
    let (box, before, after) = (constrained(sized(50, 10)), UILayoutGuide(), UILayoutGuide())
    [before, after].forEach(root.addLayoutGuide)
    let ratio = after.widthAnchor.constraint(equalTo: before.widthAnchor, multiplier: 2)
    NSLayoutConstraint.activate([
      before.leadingAnchor.constraint(equalTo: root.leadingAnchor),
      before.trailingAnchor.constraint(equalTo: box.leadingAnchor),
      after.leadingAnchor.constraint(equalTo: box.trailingAnchor),
      after.trailingAnchor.constraint(equalTo: root.trailingAnchor),
      box.topAnchor.constraint(equalTo: root.layoutMarginsGuide.topAnchor), ratio,
    ])
    root.layoutIfNeeded()
    #expect(box.frame == CGRect(50, 8, 50, 10) && after.layoutFrame.width == 100)
    ratio.constant = 30
    root.layoutIfNeeded()
    #expect(box.frame.minX == 40)
  }

  @Test func aStackFitsItsMembersAndTheirSpacing() {
    let members = [sized(10, 10), sized(20, 30), sized(40, 10)]
    let stack = UIStackView(arrangedSubviews: members).with {
      ($0.spacing, $0.alignment) = (4, .center)
    }
    stack.setCustomSpacing(16, after: members[0])
    #expect(
      stack.systemLayoutSizeFitting(UIView.layoutFittingCompressedSize)
        == CGSize(width: 90, height: 30))
    members[1].isHidden = true
    (stack.semanticContentAttribute, stack.frame) = (.forceRightToLeft, CGRect(0, 0, 66, 10))
    stack.layoutIfNeeded()
    #expect(members[0].frame == CGRect(56, 0, 10, 10) && members[2].frame == CGRect(0, 0, 40, 10))
  }

  @Test func aLabelWrapsAtTheWidthThatItIsGiven() {
    let label = constrained(UILabel()).with {
      ($0.text, $0.numberOfLines) = ("Wide words that need two lines here", 0)
    }
    NSLayoutConstraint.activate([
      label.topAnchor.constraint(equalTo: root.topAnchor),
      label.bottomAnchor.constraint(equalTo: root.bottomAnchor),
      label.leftAnchor.constraint(equalTo: root.leftAnchor),
      label.rightAnchor.constraint(equalTo: root.rightAnchor),
    ])
    let fitted = root.systemLayoutSizeFitting(
      CGSize(width: 200, height: 0), withHorizontalFittingPriority: .required,
      verticalFittingPriority: .fittingSizeLevel)
    // On a screen of three pixels to the point, iOS gives two lines of 17 points 40⅔.
    #expect(isClose([fitted.width, fitted.height], [200, 122.0 / 3]))
    expect(
      label.sizeThatFits(CGSize(width: 200, height: 0)).height, isNear: fitted.height, within: 1e-6)
  }

  @Test func aScrollViewZoomsAboutItsMiddle() {
    final class Zoomer: UIScrollViewDelegate {
      func viewForZooming(in scrollView: UIScrollView) -> UIView? { scrollView.subviews.first }
    }
    let (scroll, zoomer) = (UIScrollView(frame: root.bounds), Zoomer())
    let content = constrained(sized(400, 300), in: scroll)
    (scroll.delegate, scroll.maximumZoomScale) = (zoomer, 2)
    NSLayoutConstraint.activate([
      content.topAnchor.constraint(equalTo: scroll.topAnchor),
      content.bottomAnchor.constraint(equalTo: scroll.bottomAnchor),
      content.leftAnchor.constraint(equalTo: scroll.leftAnchor),
      content.rightAnchor.constraint(equalTo: scroll.rightAnchor),
    ])
    scroll.layoutIfNeeded()
    #expect(scroll.contentSize == CGSize(width: 400, height: 300))
    scroll.zoomScale = 5
    scroll.layoutIfNeeded()
    #expect(
      content.frame == CGRect(0, 0, 800, 600) && scroll.contentOffset == CGPoint(x: 100, y: 50))
  }

  @Test func traitsAndTintReachWhatIsInside() throws {
    let dot = UIGraphicsImageRenderer(size: CGSize(width: 10, height: 10)).image {
      $0.fill(CGRect(0, 0, 10, 10))
    }
    root.addSubview(
      UIView(
        CGRect(0, 0, 50, 50), .systemBackground,
        [UIImageView(image: dot.withRenderingMode(.alwaysTemplate))]))
    #expect(try Pixels(root)[20, 20] == white && Pixels(root)[5, 5] == systemBlue)
    (root.overrideUserInterfaceStyle, root.tintColor) = (.dark, .green)
    #expect(try Pixels(root)[20, 20] == black && Pixels(root)[5, 5] == green)
  }

  @Test func anEffectViewBlursWhatIsBehindIt() throws {
    root.backgroundColor = .white
    let frosted = UIVisualEffectView(effect: UIBlurEffect(style: .light)).with {
      $0.frame = root.bounds
    }
    let pixels = try Pixels(root.holding(UIView(CGRect(0, 0, 100, 100), .black), frosted))
    #expect(
      abs(pixels[99, 50][0] - pixels[100, 50][0]) < 6
        && pixels[20, 50][0] < pixels[180, 50][0] - 150)
  }

  @Test func badLayoutIsReportedAndGoesOn() {
    let box = constrained(UIView()).with { $0.accessibilityIdentifier = "box" }
    let said = reports {
      NSLayoutConstraint.activate([10, 20].map { box.widthAnchor.constraint(equalToConstant: $0) })
      root.layoutIfNeeded()
      let stray = UIView()
      box.topAnchor.constraint(equalTo: stray.topAnchor).isActive = true
      box.center.x = .nan
      box.addSubview(root)
    }
    #expect([10, 20].contains(box.frame.width) && root.superview == nil)
    let parts = ["'box'.width == 20", "no common ancestor", "not finite", "added to itself"]
    #expect(said.count == 4 && zip(said, parts).allSatisfy { $0.contains($1) }, "\(said)")
  }
}
