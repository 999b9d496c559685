import FileAccess
import Importing
import Testing
import ViewRaster

struct ImportingTests {
  private func scene(_ subviews: String, head: String = "") throws -> Scene {
    let xib = """
      \(head)<document type="com.apple.InterfaceBuilder3.CocoaTouch.XIB" targetRuntime="iOS.CocoaTouch">
      <objects><view id="top"><rect key="frame" x="0" y="0" width="200" height="100"/>
      <subviews>\(subviews)</subviews></view></objects></document>
      """
    return try InterfaceFile(FileBytes(xib.utf8), limits: Limits())
      .scene(for: ImportRequest(root: nil, traits: Traits(), catalogs: nil))
  }

  @Test func aLabelKeepsItsFrameTextFontAndColor() throws {
    let label = try scene(
      """
      <label id="a" textAlignment="center" text="Fish &amp; chips&#10;é">
      <rect key="frame" x="8" y="16" width="90" height="20.5"/>
      <fontDescription key="fontDescription" type="system" weight="heavy" pointSize="21"/>
      <color key="textColor" systemColor="systemGray6Color"/></label>
      """
    ).root.subviews[0]
    #expect(label.frame == Rect(x: 8, y: 16, width: 90, height: 20.5))
    #expect(label.text?.runs.map(\.text) == ["Fish & chips\né"])
    #expect(label.text?.font == Font(size: 21, weight: .heavy))
    #expect(label.text?.color == .systemGray6 && label.text?.alignment == .center)
  }

  @Test func faultsNameTheirLine() {
    expectError(.syntax, containing: "line 3", "mismatched tag") { try scene("<view>") }
    expectError(.scene, containing: "line 3", "\"wide\"") {
      try scene(#"<view id="a"><rect key="frame" x="0" y="0" width="wide" height="1"/></view>"#)
    }
    expectError(.limit, containing: "256") { try scene(String(repeating: "<a>", count: 300)) }
  }

  @Test func aFileWithEntitiesIsRefused() {
    let head = #"<!DOCTYPE document [<!ENTITY e SYSTEM "file://\#(#filePath)">]>"#
    expectError(.syntax, containing: "DOCTYPE") { try scene("&e;", head: head) }
  }
}
