import SnapshotTesting
import XCTest

final class ImageTests: XCTestCase {
  @MainActor func testImage() {
    let strategy = Snapshotting<UIViewController, UIImage>.image(on: .iPhone8)
    let controller = UIViewController()
    let before = strategy.snapshot(controller)
    XCTAssertEqual(strategy.pathExtension, "linux.png")
    XCTAssertEqual([before.size.width, before.size.height, before.scale], [375, 667, 2])
    XCTAssertNil(strategy.diffing.diff(before, strategy.snapshot(controller)))
    controller.view.addSubview(UISwitch())
    XCTAssertNotNil(strategy.diffing.diff(before, strategy.snapshot(controller)))
    XCTAssertNil(Diffing.image(precision: 0.99).diff(before, strategy.snapshot(controller)))
  }
}
