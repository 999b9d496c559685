import GoldenTesting
import Testing
import ViewRaster

struct BlendTests {
  private func fill(_ color: Color, mode: View.BlendMode = .normal, subviews: [View] = []) -> View {
    var view = View(
      frame: Rect(x: 0, y: 0, width: 9, height: 9), backgroundColor: color, subviews: subviews)
    view.blendMode = mode
    return view
  }

  /// A colour that 8 premultiplied bits hold exactly, so that the formula and the picture start
  /// alike.
  private func storedColor(_ random: inout Random, isOpaque: Bool) -> Color {
    let alpha = isOpaque ? 255 : random.whole(60...254)
    let parts = (0..<3).map { _ in
      Double(random.chance(0.2) ? random.pick([0, alpha]) : random.whole(0...alpha)) / Double(alpha)
    }
    return Color(red: parts[0], green: parts[1], blue: parts[2], alpha: Double(alpha) / 255)
  }

  @Test(arguments: View.BlendMode.allCases)
  func agreesWithTheFormula(mode: View.BlendMode) throws {
    var random = Random(seed: 7)
    for round in 0..<120 {
      let backdrop = storedColor(&random, isOpaque: round % 2 == 0)
      var source = storedColor(&random, isOpaque: true)
      source.alpha = round % 3 == 0 ? 1 : random.number(0.05...1)
      var top = fill(source, mode: mode)
      top.alpha = round % 5 == 0 ? random.number(0.1...1) : 1
      let pixel = try Pixels(Scene(root: fill(backdrop, subviews: [top])))[4, 4]
      let found = pixel.prefix(3).map { $0 * pixel[3] / 255 } + [pixel[3]]
      let expected = BlendFormula.premultiplied(
        mode.rawValue, source.faded(by: top.alpha), over: backdrop)
      #expect(isClose(found, expected.map { $0 * 255 }, within: 2), "\(source) over \(backdrop)")
    }
  }

  @Test(arguments: View.BlendMode.allCases)
  func bandsAndThreadsDoNotShow(mode: View.BlendMode) throws {
    let scene = try Scene(
      json: """
        {"frame": [0, 0, 40, 900], "gradient": {"colors": ["#f80", "#08f8"], "endPoint": [1, 0], "startPoint": [0, 0]},
         "subviews": [{"frame": [3, -50, 30.5, 1000], "cornerRadius": 9, "clipsToBounds": true, "shadowOpacity": 1,
           "subviews": [{"frame": [-9, 0, 60, 1000], "backgroundColor": "#4c9a", "blendMode": "\(mode.rawValue)"}]}]}
        """)
    let pictures = try [1, 5].map { try Renderer(threads: $0).render(scene).rgba }
    let rows = Set((0..<900).map { pictures[0][160 * $0..<160 * ($0 + 1)] })
    #expect(rows.count == 1)
    #expect(pictures[0] == pictures[1])
  }

  /// A white view under `difference` inverts what it meets, and stays white where it meets nothing.
  private func inverter(inside keys: String) throws -> Pixels {
    let white = #"{"frame": [0, 0, 60, 60], "backgroundColor": "white", "blendMode": "difference"}"#
    let views =
      #"{"bounds": [0, 0, 60, 60], "center": [50, 50], \#(keys), "subviews": [\#(white)]}"#
    return try Pixels(Scene(views: views, root: ##""backgroundColor": "#2060c0""##))
  }

  @Test(arguments: [
    #""cornerRadius": 20, "clipsToBounds": true"#,
    #""cornerRadius": 20, "cornerCurve": "continuous", "clipsToBounds": true, "transform": [{"rotate": 0.3}]"#,
    #""shadowOpacity": 1, "shadowOffset": [200, 0]"#,
    #""shadowOpacity": 1, "shadowRadius": 1, "shadowOffset": [45, 0]"#,
    #""backdropBlur": 2"#,
    #""transform": [{"rotateY": 0.6}, {"perspective": 150}]"#,
    #""transform": [1, 0, 0.5, 1, 0, 0], "shadowOpacity": 1, "shadowOffset": [200, 0]"#,
  ])
  func ancestorDoesNotIsolate(keys: String) throws {
    let pixels = try inverter(inside: keys)
    #expect(isClose(pixels[50, 50], [0xDF, 0x9F, 0x3F, 255], within: 1))
    #expect(pixels[2, 2] == [0x20, 0x60, 0xC0, 255])
    #expect(pixels.area == 10_000)
  }

  @Test(arguments: [
    #""alpha": 0.999"#, #""mask": {"backgroundColor": "black"}"#, #""blendMode": "lighten""#,
  ])
  func ancestorIsolates(keys: String) throws {
    #expect(try inverter(inside: keys)[50, 50] == white)
  }

  @Test func roundedClipCutsABlendWithASoftEdge() throws {
    let pixels = try inverter(inside: #""cornerRadius": 20, "clipsToBounds": true"#)
    let inverted = pixels.all.reduce(0.0) { $0 + (Double($1.x) - 0x20) / (0xDF - 0x20) }
    #expect(abs(inverted - (3600 - (4 - .pi) * 400)) < 2)
  }

  @Test func blendedViewStillCastsItsAncestorsShadow() throws {
    let pixels = try inverter(
      inside: #""shadowOpacity": 1, "shadowRadius": 0, "shadowOffset": [15, 0]"#)
    #expect(pixels[90, 50] == black)
    #expect(pixels[60, 50] == white)
  }

  @Test func destinationInErasesWithinItsBoundsAlone() throws {
    let circle = """
      {"bounds": [0, 0, 40, 40], "center": [50, 50], "transform": [{"rotate": 0.4}], "cornerRadius": 20,
       "backgroundColor": "black", "blendMode": "destinationIn"}
      """
    let pixels = try Pixels(Scene(views: circle, root: #""backgroundColor": "white""#))
    #expect(abs(pixels.area - (10_000 - 1600 + .pi * 400)) < 3)
  }

  @Test(arguments: [
    ("multiplyBlendMode", View.BlendMode.multiply), ("color-dodge", .colorDodge),
    ("plusL", .plusLighter),
    ("destOut", .destinationOut),
  ])
  func coreAnimationsNamesAreRead(name: String, mode: View.BlendMode) throws {
    #expect(try Scene(json: #"{"compositingFilter": "\#(name)"}"#).root.blendMode == mode)
  }

  @Test func deepShadowsAroundABlendDoNotDoubleTheWorkAtEachLevel() throws {
    var view = fill(.white, mode: .multiply)
    for _ in 0..<40 {
      view = fill(.clear, subviews: [view])
      view.shadow = Shadow(opacity: 0.01, radius: 1)
    }
    #expect(try Pixels(Scene(root: view)).area == 81)
  }
}
