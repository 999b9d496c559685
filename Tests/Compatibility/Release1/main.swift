// A program written against release 1 (1521f49). It must build and run unchanged, so it is never edited.
import ViewRaster

func describe(_ shape: Shape) -> [Int] {
  let rule =
    switch shape.fillRule {
    case .nonZero: 0
    case .evenOdd: 1
    }
  let cap =
    switch shape.lineCap {
    case .butt: 0
    case .round, .square: 1
    }
  let join =
    switch shape.lineJoin {
    case .miter: 0
    case .round, .bevel: 1
    }
  return [rule, cap, join]
}

func describe(_ stack: Stack) -> [Int] {
  let axis =
    switch stack.axis {
    case .horizontal: 0
    case .vertical: 1
    }
  let alignment =
    switch stack.alignment {
    case .fill: 0
    case .leading, .top, .center, .trailing, .bottom, .firstBaseline, .lastBaseline: 1
    }
  let distribution =
    switch stack.distribution {
    case .fill: 0
    case .fillEqually, .fillProportionally, .equalSpacing, .equalCentering: 1
    }
  return [axis, alignment, distribution]
}

func describe(_ text: Text) -> [Int] {
  let alignment =
    switch text.alignment {
    case .natural: 0
    case .left, .center, .right, .justified: 1
    }
  let mode =
    switch text.lineBreakMode {
    case .byTruncatingTail: 0
    case .byWordWrapping, .byCharWrapping, .byClipping, .byTruncatingHead, .byTruncatingMiddle: 1
    }
  return [alignment, mode]
}

func describe(_ image: Image) -> [Int] {
  let mode =
    switch image.contentMode {
    case .scaleToFill: 0
    case .scaleAspectFit, .scaleAspectFill, .redraw, .center, .top, .bottom, .left, .right: 1
    case .topLeft, .topRight, .bottomLeft, .bottomRight: 2
    }
  let filter =
    switch image.magnificationFilter {
    case .linear: 0
    case .nearest: 1
    }
  return [mode, filter]
}

func describe(_ scene: Scene, _ gradient: Gradient, _ fit: ExportOptions.Fit) -> [Int] {
  let direction =
    switch scene.layoutDirection {
    case .leftToRight: 0
    case .rightToLeft: 1
    }
  let curve =
    switch scene.root.cornerCurve {
    case .circular: 0
    case .continuous: 1
    }
  let kind =
    switch gradient.type {
    case .axial: 0
    case .radial, .conic: 1
    }
  let fitting =
    switch fit {
    case .contain: 0
    case .cover: 1
    }
  return [direction, curve, kind, fitting]
}

// Release 1 did not show these, so its users added them.
extension Rect {
  var width: Double { size.width }
  var maxX: Double { origin.x + size.width }
}

// Users name a type by its module where it clashes with one of their own.
let frame = ViewGeometry.Rect(x: 1, y: 0, width: 3, height: 2)
var box = ViewTree.View(id: "box", frame: frame, backgroundColor: ViewTree.Color(hex: 0xFF0000))
box.drawing.append(Shape(path: try Path(svg: "M0 0h1v1z"), fill: .white))
let scene = ViewTree.Scene(root: View(subviews: [box]), size: Size(width: 4, height: 2))
let renderer = ViewRaster.Renderer(limits: ViewTree.Limits(), cacheBytes: 0, threads: 1)
let inspection: ViewLayout.Inspection = try renderer.inspect(scene)
let export = try renderer.export(scene, options: ExportOptions(format: .jpeg))

let defaults = [
  describe(box.drawing[0]), describe(Stack()), describe(Text("")), describe(Image("a")),
  describe(scene, Gradient(colors: []), .contain),
]
print(defaults.joined().count, defaults.joined().reduce(0, +))
print(frame.width, frame.maxX, inspection.hitTest(Point(x: 2, y: 1))?.path ?? "nothing")
print(Array(try renderer.render(scene).rgba.suffix(4)), export.format.mediaType)
do throws(RenderError) {
  _ = try Scene(json: "{")
} catch {
  print(error.kind == .syntax)
}
