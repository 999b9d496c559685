import GoldenTesting
import Testing
import UIKit
import ViewRaster

/// `CGContext`, against areas and colours from arithmetic.
@MainActor struct ContextTests {
  private let whole = CGRect(0, 0, 100, 100)

  private func gradient(_ colors: UIColor...) throws -> CGGradient {
    try #require(
      CGGradient(colorsSpace: nil, colors: colors.map(\.cgColor) as CFArray, locations: nil))
  }

  @Test func clipsNestAndEndWithTheirState() throws {
    let pixels = try Pixels { context in
      context.saveGState()
      UIBezierPath(ovalIn: CGRect(10, 10, 80, 80)).addClip()
      context.clip(to: CGRect(50, 0, 50, 100))
      #expect(context.boundingBoxOfClipPath == CGRect(50, 10, 40, 80))
      context.fill(whole)
      context.restoreGState()
      context.fill(CGRect(0, 0, 10, 10))
    }
    expect(pixels.area, isNear: .pi * 40 * 40 / 2 + 100, within: 4)
    #expect(pixels[49, 50] == clear && pixels[50, 50] == black)
  }

  @Test func thePenFollowsTheTransform() throws {
    let pixels = try Pixels { context in
      context.scaleBy(x: 4, y: 1)
      context.setLineWidth(2)
      context.stroke(CGRect(5, 20, 10, 40))
    }
    expect(pixels.area, isNear: 48 * 42 - 32 * 38, within: 0.5)
  }

  @Test func aTransparencyLayerFadesAsOne() throws {
    let pixels = try Pixels { context in
      context.setAlpha(0.5)
      context.beginTransparencyLayer(auxiliaryInfo: nil)
      context.fill(CGRect(0, 0, 60, 60))
      context.fill(CGRect(40, 40, 60, 60))
      context.endTransparencyLayer()
    }
    #expect(
      pixels[50, 50] == pixels[10, 10] && isClose(pixels[50, 50], [0, 0, 0, 127.5], within: 0.5))
  }

  @Test func aShadowIgnoresTheTransform() throws {
    let pixels = try Pixels { context in
      context.scaleBy(x: 2, y: 2)
      context.setShadow(offset: CGSize(width: 30, height: 10), blur: 0, color: UIColor.red.cgColor)
      context.fill(CGRect(5, 5, 10, 10))
    }
    #expect(pixels.box { $0.x == 255 } == [40, 20, 60, 40])
  }

  @Test(arguments: (0...27).compactMap(CGBlendMode.init).filter { $0 != .clear })
  func blendModesFollowTheirFormulasAndStayInTheShape(mode: CGBlendMode) throws {
    let (under, over) = (
      Color(red: 0.8, green: 0.4, blue: 0.2, alpha: 0.6),
      Color(red: 0.2, green: 0.6, blue: 1, alpha: 0.8)
    )
    let pixels = try Pixels { context in
      context.setFillColor(CGColor(under))
      context.fill(whole)
      UIBezierPath(ovalIn: whole).addClip()
      context.setBlendMode(mode)
      context.setFillColor(CGColor(over))
      context.fillEllipse(in: CGRect(30, 30, 40, 40))
    }
    let middle = pixels[50, 50]
    let wanted = BlendFormula.premultiplied("\(mode)", over, over: under).map { 255 * $0 }
    #expect(
      isClose(middle.prefix(3).map { $0 * middle[3] / 255 } + [middle[3]], wanted, within: 2.5))
    #expect(pixels[32, 32] == pixels[1, 1] && pixels[1, 1][3] == 153)
  }

  @Test func gradientsEndWhereTheyAreNotExtended() throws {
    let ramp = try gradient(.red, .blue)
    let linear = try Pixels {
      $0.drawLinearGradient(
        ramp, start: CGPoint(x: 20.5, y: 0), end: CGPoint(x: 60.5, y: 0),
        options: .drawsAfterEndLocation)
    }
    #expect(
      linear[10, 50] == clear && linear[90, 50] == blue
        && isClose(linear[30, 50], [191, 0, 64, 255], within: 1.5))
    let middle = CGPoint(x: 50.5, y: 50.5)
    let ring = try Pixels {
      $0.drawRadialGradient(
        ramp, startCenter: middle, startRadius: 20, endCenter: middle, endRadius: 40, options: [])
    }
    expect(ring.area, isNear: .pi * (40 * 40 - 20 * 20), within: 30)
    #expect(isClose(ring[75, 50], [191, 0, 64, 255], within: 1.5))
  }

  @Test func aBitmapContextHasYPointingUpAndIsReadBack() throws {
    var bytes = [UInt8](repeating: 0, count: 16)
    try bytes.withUnsafeMutableBytes { memory in
      let context = try #require(
        CGContext(
          data: memory.baseAddress, width: 2, height: 2, bitsPerComponent: 8, bytesPerRow: 8,
          space: CGColorSpaceCreateDeviceRGB(),
          bitmapInfo: CGImageAlphaInfo.premultipliedLast.rawValue))
      context.setFillColor(red: 1, green: 0, blue: 0, alpha: 0.2)
      context.fill(CGRect(0, 0, 1, 1))
      memory[6] = 255
      memory[7] = 255
      let image = UIImage(cgImage: try #require(context.makeImage()))
      #expect(try Pixels(image)[1, 0] == blue)
      #expect(
        try Pixels(UIImage(cgImage: #require(image.cgImage), scale: 1, orientation: .right))[1, 1]
          == blue)
    }
    #expect(bytes[8..<12] == [51, 0, 0, 51])
  }

  @Test func whatAViewDrawsIsSharpCutAndScrolled() throws {
    let view = CustomView(CGRect(10, 10, 20, 20)) { $0.fill(CGRect(0, 0, 15.25, 100)) }
    view.bounds.origin = CGPoint(x: 5, y: 0)
    let pixels = try Pixels(UIView(CGRect(0, 0, 50, 50), nil, [view]), "--scale 8")
    #expect(pixels.box() == [80, 80, 162, 240] && pixels.area == 82 * 160)
  }

  @Test func pathsKnowTheirInsideAndTheirOutline() {
    let ring = CGPath(ellipseIn: whole, transform: nil).copy(
      strokingWithWidth: 10, lineCap: .butt, lineJoin: .miter, miterLimit: 10)
    #expect(isClose(ring.boundingBoxOfPath.numbers, [-5, -5, 110, 110], within: 0.01))
    #expect(ring.contains(CGPoint(x: 4, y: 50)) && !ring.contains(CGPoint(x: 6, y: 50)))
    let hole = UIBezierPath(rect: whole).with { $0.append(UIBezierPath(ovalIn: whole).reversing()) }
    #expect(hole.contains(CGPoint(x: 2, y: 2)) && !hole.contains(CGPoint(x: 50, y: 50)))
  }

  @Test func aStringIsDrawnInTheRoomThatItMeasures() throws {
    let font = UIFont.systemFont(ofSize: 20)
    // San Francisco has 1950 units above its baseline and 494 below, of 2048.
    expect(font.lineHeight, isNear: 20 * 2444 / 2048, within: 0.01)
    let string = NSAttributedString(
      string: "HIH HIH", attributes: [.font: font, .backgroundColor: UIColor.red])
    let wrapped = string.boundingRect(
      with: CGSize(width: 50, height: 0), options: .usesLineFragmentOrigin, context: nil)
    expect(wrapped.height, isNear: 2 * string.size().height, within: 0.5)
    let pixels = try Pixels { _ in string.draw(at: CGPoint(x: 10, y: 30)) }
    #expect(
      isClose(
        pixels.box { $0.w > 127 }, [10, 30, 10 + string.size().width, 30 + font.lineHeight],
        within: 1))
    let letters = pixels.box { $0.x < 128 && $0.w == 255 }
    #expect(
      isClose(
        [letters[1], letters[3]], [30 + font.ascender - font.capHeight, 30 + font.ascender],
        within: 1))
  }

  @Test func badInputIsReportedAndDrawsNothing() throws {
    let said = try reports {
      #expect(UIImage(data: Data("no image".utf8)) == nil && UIImage(named: "absent") == nil)
      let pixels = try Pixels { context in
        context.restoreGState()
        context.fill(CGRect(.nan, 0, 10, 10))
        context.scaleBy(x: .infinity, y: 0)
        context.stroke(whole)
        "x".draw(at: .zero)
      }
      #expect(pixels.area == 0)
    }
    #expect(
      said.count == 3 && said[1].contains("\"absent\"") && said[2].contains("restoreGState"),
      "\(said)")
  }
}
