import UIKit
import XCTest

private class Quiet: DialDelegate {}

/// Its superclass is the one that conforms.
private final class Talkative: Quiet {
  var heard: [Int] = []

  @objc func dial(_ dial: Dial, didTurnTo value: Int) { heard.append(value) }
  @objc func steps(in dial: Dial) -> Int { 12 }
}

private final class Named: DialDelegate { let name = "volume" }

@MainActor final class LanguageTests: XCTestCase {
  func testASelectorReachesAPrivateMethod() {
    let (dial, listener) = (Dial(), Talkative())
    dial.delegate = listener
    dial.listen()
    for event in [UIControl.Event.touchUpInside, .touchDown, .touchUpInside] {
      dial.sendActions(for: event)
    }
    dial.removeTarget(nil, action: Selector("turn:"), for: .allEvents)
    dial.sendActions(for: .touchUpInside)
    XCTAssertEqual(listener.heard, [1, 2])
  }

  func testAMissingOptionalMemberIsNil() {
    let dial = Dial()
    let delegates: [any DialDelegate] = [Quiet(), Talkative(), Named()]
    let answers = delegates.map { delegate in
      dial.delegate = delegate
      return "\(dial.steps) \(dial.hasSteps) \(dial.name ?? "nil")"
    }
    XCTAssertEqual(answers, ["-1 false nil", "12 true nil", "-1 false volume"])
  }

  func testMembersOfExtensionsOverrideAndKeepTheirPlace() {
    XCTAssertEqual((Dial() as UIView).intrinsicContentSize.width, 44)
    XCTAssertTrue(Dial().place().file.hasSuffix("/Tests/IOSSources/Dial+Overrides.swift"))
    XCTAssertTrue((SmallDial() as Dial).place() == ("small", 12))
    XCTAssertEqual(#function, "testMembersOfExtensionsOverrideAndKeepTheirPlace()")
  }

  func testALayerKeepsItsManagedValues() throws {
    let layer = try XCTUnwrap(Dial().layer as? DialLayer)
    layer.displayIfNeeded()
    XCTAssertTrue(layer.share == 0 && layer.color == .clear && !layer.needsDisplay())
    layer.setValue(CGFloat(0.5) as NSNumber, forKey: "share")
    XCTAssertTrue(layer.share == 0.5 && layer.needsDisplay())
  }

  func testKeysAreSetAndObserved() {
    let dial = Dial()
    dial.listen()
    dial.setValue(7, forKey: #keyPath(Dial.value))
    dial.setValue(3, forKeyPath: #keyPath(Dial.layer.cornerRadius))
    dial.frame.size.width = 30
    dial.center.x = 100
    XCTAssertTrue(dial.value == 7 && dial.layer.cornerRadius == 3)
    XCTAssertEqual(dial.changedKeys, ["bounds 30.0"])
  }

  func testACompletionRunsOnceTheRunLoopDoes() {
    let (view, done) = (UIView(), expectation(description: "completion"))
    UIView.animate(
      withDuration: 0.01, animations: { view.alpha = 0 }, completion: { _ in done.fulfill() })
    XCTAssertEqual(view.layer.animationKeys(), ["opacity"])
    wait(for: [done], timeout: 60)
    XCTAssertNil(view.layer.animationKeys())
  }

  func testANibHasItsClassOutletsAttributesAndActions() throws {
    let cell = try XCTUnwrap(
      Bundle.main.loadNibNamed("ContactCell", owner: nil)?.first as? ContactCell)
    cell.configure(name: "Ann Lee", isFollowed: false)
    cell.layoutIfNeeded()
    let (initials, button) = (
      try XCTUnwrap(cell.contentView.subviews[0] as? UILabel),
      try XCTUnwrap(cell.contentView.subviews[2] as? UIButton)
    )
    XCTAssertEqual(initials.frame, CGRect(x: 16, y: 12, width: 40, height: 40))
    XCTAssertTrue(
      initials.text == "AL" && initials.layer.cornerRadius == 20
        && cell.reuseIdentifier == "Contact")
    // The accessory takes 24 of the cell's 320 points.
    XCTAssertEqual([button.frame.maxX, button.frame.midY, button.frame.height], [280, 32, 30])
    button.sendActions(for: .touchUpInside)
    XCTAssertEqual(button.titleLabel?.text, "Following")
  }
}
