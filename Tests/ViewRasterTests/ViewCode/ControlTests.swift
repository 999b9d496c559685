import GoldenTesting
import Testing
import UIKit
import UIKitTesting
import ViewCapture
import ViewRaster

@MainActor struct ControlTests {
  private func square(_ side: CGFloat) -> UIImage {
    UIGraphicsImageRenderer(size: CGSize(width: side, height: side)).image {
      $0.fill(CGRect(0, 0, side, side))
    }
  }

  @Test func controlsHaveTheSizesOfIOS() {
    #expect(UISwitch(frame: CGRect(0, 0, 5, 5)).frame.size == CGSize(width: 51, height: 31))
    #expect(
      UISlider().intrinsicContentSize.height == 30
        && UIProgressView().intrinsicContentSize.height == 4)
    #expect(UITextField().with { $0.borderStyle = .roundedRect }.intrinsicContentSize.height == 34)
    #expect(
      UIButton(type: .system).with { $0.setTitle("a", for: .normal) }.intrinsicContentSize
        == CGSize(width: 30, height: 30))
    #expect(
      UIActivityIndicatorView(style: .large).frame.width == 37 && UIActivityIndicatorView().isHidden
    )
  }

  @Test func aProgressViewIsFilledByItsShare() throws {
    let bar = UIProgressView(frame: CGRect(0, 0, 200, 4)).with {
      ($0.progress, $0.tintColor) = (0.25, .red)
    }
    #expect(try Pixels(bar).box { $0 == [255, 0, 0, 255] }[2] == 49)
  }

  @Test func aButtonShowsItsStateAndMovesItsPartsByTheirInsets() {
    let button = UIButton(frame: CGRect(0, 0, 200, 40))
    button.setImage(square(20), for: .normal)
    button.setTitle("On", for: .selected)
    button.layoutIfNeeded()
    #expect(button.imageView?.frame == CGRect(90, 10, 20, 20) && button.currentTitle == nil)
    (button.isSelected, button.contentHorizontalAlignment) = (true, .left)
    (button.contentEdgeInsets.left, button.titleEdgeInsets.left) = (5, 8)
    button.layoutIfNeeded()
    #expect(
      button.imageView?.frame.minX == 5 && button.titleLabel?.frame.minX == 33
        && button.titleLabel?.text == "On")
  }

  @Test func aFieldLeavesRoomForItsLeftViewAndHidesASecret() throws {
    let field = UITextField(frame: CGRect(0, 0, 200, 34))
    (field.leftView, field.leftViewMode, field.text, field.isSecureTextEntry) = (
      UIView(CGRect(0, 0, 30, 10)), .always, "WW", true
    )
    let shown = try Pixels(field)
    field.text = "ii"
    #expect(
      try Pixels(field).difference(from: shown).max == 0 && (30...33).contains(shown.box()[0]))
  }

  @Test func aTextViewThatDoesNotScrollFitsItsLines() {
    let view = UITextView().with {
      ($0.text, $0.font, $0.isScrollEnabled) = ("one\ntwo", .systemFont(ofSize: 17), false)
    }
    expect(view.systemLayoutSizeFitting(.zero).height, isNear: 16 + 122 / 3, within: 0.01)
  }

  @Test func aCellLaysOutItsOwnLabels() throws {
    let cell = UITableViewCell(style: .value1, reuseIdentifier: nil)
    cell.textLabel?.text = "Wi-Fi"
    cell.detailTextLabel?.text = "Home"
    cell.accessoryView = UISwitch()
    cell.layoutIfNeeded()
    #expect(cell.accessoryView?.frame.maxX == 304 && cell.contentView.frame.width == 253)
    expect(try #require(cell.textLabel).frame.minX, isNear: 16, within: 1e-6)
    expect(try #require(cell.detailTextLabel).frame.maxX, isNear: 237, within: 1e-6)
  }

  /// The xib reader draws the same likenesses. Only the navigation bar is missing here.
  @Test(arguments: ["light", "dark"]) func aStoryboardLooksAsItsImportDoes(appearance: String)
    throws
  {
    try UIHost.addResources(inFolder: projectFolder + "/Scenes/interface")
    var scene = try Scene(
      contentsOfFile: projectFolder + "/Scenes/interface/Profile.storyboard",
      for: ExportOptions(flags: "--root Profile"))
    scene.root.subviews[1].isHidden = true
    let imported = try Pixels(scene, "--scale 1 --appearance " + appearance)
    let (window, controller) = (
      UIWindow(),
      UIStoryboard(name: "Profile", bundle: nil).instantiateViewController(
        withIdentifier: "Profile")
    )
    controller.additionalSafeAreaInsets = UIEdgeInsets(
      try #require(scene.root.subviews[0].layout).additionalSafeAreaInsets)
    window.overrideUserInterfaceStyle = appearance == "dark" ? .dark : .light
    // The storyboard's outlets are for a class that it does not name.
    #expect(
      reports { (window.rootViewController, window.isHidden) = (controller, false) }.count == 3)
    #expect(try Pixels(window).difference(from: imported).mean < 0.05)
  }

  @Test func aTableIsRefusedByName() {
    expectError(.scene, containing: "UITableView") {
      try Capture(of: UIView(CGRect(0, 0, 9, 9), nil, [UITableView()]))
    }
  }

  @Test func aVisualFormatIsItsConstraints() {
    let (a, b) = (UIView(), UIView())
    let root = UIView(
      CGRect(0, 0, 200, 100), nil,
      [a, b].map { view in view.with { $0.translatesAutoresizingMaskIntoConstraints = false } })
    for (format, options) in [
      ("|-[a(==b)]-gap-[b]-(>=2,6@500)-|", [.alignAllTop, .alignAllBottom]),
      ("V:|[a(30)]", [] as NSLayoutConstraint.FormatOptions),
    ] {
      root.addConstraints(
        NSLayoutConstraint.constraints(
          withVisualFormat: format, options: options, metrics: ["gap": 10], views: ["a": a, "b": b])
      )
    }
    root.layoutIfNeeded()
    #expect(a.frame == CGRect(8, 0, 88, 30) && b.frame == CGRect(106, 0, 88, 30))
    #expect(
      reports {
        _ = NSLayoutConstraint.constraints(withVisualFormat: "[c]", metrics: nil, views: [:])
      }.count == 1)
  }

  @Test func blocksOfAnimationPlayInTurn() throws {
    let dot = UIView(CGRect(0, 0, 10, 10), .black)
    let root = UIView(CGRect(0, 0, 100, 10), nil, [dot])
    UIView.animate(withDuration: 1, options: .curveLinear) { dot.frame.origin.x = 80 }
    UIView.animate(withDuration: 1, delay: 2, options: .curveLinear) { dot.frame.origin.x = 40 }
    #expect(dot.frame.minX == 40)
    #expect(
      try [0.25, 1.5, 2.5, 4].map { try Pixels(root, "--scale 1 --time \($0)").box()[0] } == [
        20, 80, 60, 40,
      ])
  }

  @Test func aReplicatorRepeatsItsTransform() throws {
    let copies = CAReplicatorLayer().with {
      ($0.instanceCount, $0.instanceTransform) = (3, CATransform3DMakeTranslation(20, 0, 0))
    }
    copies.addSublayer(
      CALayer().with {
        ($0.frame, $0.backgroundColor) = (CGRect(0, 0, 10, 10), UIColor.black.cgColor)
      })
    let pixels = try Pixels(UIView(CGRect(0, 0, 100, 10)).with { $0.layer.addSublayer(copies) })
    #expect(pixels.area == 300 && pixels.box()[2] == 50)
  }

  @Test func anOpaqueViewIsBlackWhereItPaintsNothing() throws {
    let view = CustomView(CGRect(0, 0, 10, 10)) { $0.fill(CGRect(0, 0, 1, 1)) }
    #expect(
      try Pixels(view)[5, 5] == clear && Pixels(view.with { $0.isOpaque = true })[5, 5] == black)
  }

  @Test func courierHasItsWidths() throws {
    for name in ["Courier", "Courier-Bold"] {
      expect(
        "ill".size(withAttributes: [.font: try #require(UIFont(name: name, size: 100))]).width,
        isNear: 180, within: 0.3)
    }
  }

  @Test func aGoldenThatFailsNamesTheView() throws {
    final class Screen: UIViewController {
      let badge = UISwitch().with { $0.accessibilityIdentifier = "alarm" }
      override func viewDidLoad() { view.addSubview(badge) }
      override func viewDidLayoutSubviews() { badge.frame.origin.y = view.safeAreaInsets.top }
    }
    try withTemporaryFolder { folder in
      let (screen, path) = (Screen(), folder + "/screen.png")
      try ViewImageConfig(device: "iPhone 8").image(of: screen).pngData()?.write(
        to: URL(filePath: path))
      #expect(screen.badge.frame.minY == 20)
      let traits = UITraitCollection(displayScale: 2)
      assertGolden(screen, matches: path, device: "iPhone 8", traits: traits, tolerance: 1)
      screen.badge.isOn = true
      withKnownIssue {
        assertGolden(screen, matches: path, device: "iPhone 8")
      } matching: {
        $0.description.contains("(id \"UISwitch alarm\")")
      }
    }
  }
}
