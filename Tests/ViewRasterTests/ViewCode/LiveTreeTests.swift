import GoldenTesting
import Testing
import UIKit
import ViewRaster

@MainActor struct LiveTreeTests {
  @Test(.needsShared, arguments: Shared.names(in: "uikit/layout", ending: ".json"))
  func recordedLayout(_ file: String) throws {
    let known = try Shared.decode(UIKitTests.LayoutCase.self, from: "uikit/layout/" + file)
    let scene = try UIKitTests.scene(ofLayout: file)
    let device = try #require(Scene.Device.allCases.first { $0.scale == scene.scale })
    try onHost({ $0.device = device }) {
      let tree = LiveTree(scene)
      if let size = known.resizeTo {
        tree.root.frame.size = CGSize(width: size[0], height: size[1])
      }
      tree.root.layoutIfNeeded()
      for (id, values) in known.expect {
        let frame = try #require(tree.views[id]).frame.numbers
        #expect(
          isClose(frame, try #require(values["frame"]), within: known.tolerance),
          "\(id): \(frame), not \(values)")
      }
      for hit in known.hits ?? [] {
        let point = tree.root.convert(CGPoint(x: hit.point[0], y: hit.point[1]), from: nil)
        #expect(
          tree.root.hitTest(point, with: nil)?.accessibilityIdentifier == hit.id, "\(hit.point)")
      }
    }
  }

  @Test(arguments: 1...40) func aTreeOfViewsIsItsScene(seed: Int) throws {
    var (random, count) = (Random(seed: seed), 0)
    var root = View(id: "root", frame: Rect(x: 0, y: 0, width: 90, height: 90))
    root.subviews = (0..<3).map { _ in random.placedView(depth: 2, count: &count) }
    let scene = Scene(root: root, size: root.bounds.size, scale: 3)
    let (tree, inspection) = (LiveTree(scene), try scene.inspected())
    tree.root.layoutIfNeeded()
    for (id, view) in tree.views.sorted(by: { $0.key < $1.key }) {
      #expect(isClose(view.frame.numbers, try inspection.frame(id)), "\(id)")
      let (point, other) = (random.point(-20...90), "v\(random.whole(1...count))")
      let converted = view.convert(CGPoint(point), to: tree.views[other])
      let wanted = try inspection.convert(point, from: id, to: other)
      #expect(isClose([converted.x, converted.y], [wanted.x, wanted.y]), "\(id) to \(other)")
    }
    for point in (0..<50).map({ _ in random.point(0...90) }) {
      #expect(
        tree.root.hitTest(CGPoint(point), with: nil)?.accessibilityIdentifier
          == inspection.hitTest(point)?.view.id)
    }
    #expect(try Pixels(tree.root).difference(from: Pixels(scene, "--scale 1")).max <= 1)
  }
}

extension Random {
  /// A view that is placed by hand, and whose subviews are too, or lie in a stack.
  fileprivate mutating func placedView(depth: Int, count: inout Int) -> View {
    count += 1
    var view = View(id: "v\(count)", backgroundColor: color())
    view.bounds = Rect(origin: .zero, size: Size(width: number(30...70), height: number(30...70)))
    (view.center, view.anchorPoint) = (
      point(10...60), chance(0.4) ? point(-0.5...1.5) : view.anchorPoint
    )
    if chance(0.6) {
      view.transform = .scale(number(0.5...1.5), number(0.5...1.5)).then(.rotate(number(-3...3)))
    }
    (view.clipsToBounds, view.isHidden, view.isUserInteractionEnabled) = (
      chance(0.3), chance(0.1), chance(0.9)
    )
    (view.alpha, view.cornerRadius, view.borderWidth) = (
      pick([1, 1, 0.5, 0]), pick([0, 9]), pick([0, 2])
    )
    guard depth > 0 else { return view }
    guard chance(0.3) else {
      if chance(0.4) { view.bounds.origin = point(-9...9) }
      view.subviews = (0..<whole(1...3)).map { _ in placedView(depth: depth - 1, count: &count) }
      return view
    }
    view.layout = Layout(
      stack: Stack(
        axis: pick([.horizontal, .vertical]), spacing: pick([0, 4]), distribution: .fillEqually))
    view.subviews = (0..<whole(1...3)).map { _ in
      count += 1
      return View(id: "v\(count)", backgroundColor: color())
    }
    return view
  }
}
