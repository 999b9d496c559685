extension View {
  package static let table = Table(blank: View(), geometryRows + lookRows + partRows + treeRows)

  private typealias Row = Property<View>

  private static var geometryRows: [Row] {
    [
      Row("id", \.id, .optional(.string), "Unique in the scene"),
      Row(
        "anchorPoint", \.anchorPoint, .point,
        "The point that center places, as a fraction of the size"),
      Row("transform", \.transform, .transform, "The transform about the anchor point"),
      Row("frame", \.frame, .rect, "The place and size in the superview, before the transform")
        .reading(readFrame).changing(.rect, at: \.untransformedFrame).onlyRead(),
      Row(
        "center", alias: "position", \.center, .point,
        "Where the anchor point lies in the superview"
      )
      .reading { view, source throws(RenderError) in view.center = try source.point() }
      .written { $0.hasGeometry },
      Row("bounds", \.bounds, .rect, "The size, and the point that lies at the top left corner")
        .reading(readBounds).written { $0.hasSize },
      Row(
        "contentOffset", \.contentOffset, .point, "The origin of the bounds, which scrolls the view"
      ).written { !$0.hasSize && $0.contentOffset != .zero },
      Row(
        "sublayerTransform", \.sublayerTransform, .optional(.transform),
        "A transform of all subviews"),
      Row("zPosition", \.zPosition, .number, "Siblings with a larger one are drawn later"),
      Row(
        "doubleSided", alias: "isDoubleSided", \.isDoubleSided, .boolean,
        "Whether the back is drawn"),
      Row(
        "userInteractionEnabled", alias: "isUserInteractionEnabled", \.isUserInteractionEnabled,
        .boolean, "Whether hit testing may find the view"),
    ]
  }

  private static var lookRows: [Row] {
    [
      Row("backgroundColor", \.backgroundColor, .color, "The colour that fills the shape"),
      Row("borderWidth", \.borderWidth, .length, "The width of the border, inside the edge"),
      Row("borderColor", \.borderColor, .color, "The colour of the border"),
      Row("cornerRadius", \.cornerRadius, .length, "The radius of the corners"),
      Row("cornerCurve", \.cornerCurve, .name, "The shape of the corners"),
      Row("maskedCorners", \.maskedCorners, .corners, "The corners that are rounded"),
      Row(
        "clipsToBounds", alias: "masksToBounds", \.clipsToBounds, .boolean,
        "Whether content and subviews are cut to the shape"),
      Row("alpha", alias: "opacity", \.alpha, .fraction, "The opacity of the view as one group"),
      Row(
        "blendMode", alias: "compositingFilter", \.blendMode, .blendMode(),
        "How the view meets what was painted before it"),
      Row("hidden", alias: "isHidden", \.isHidden, .boolean, "Whether the view is left out"),
      Row(
        "overrideUserInterfaceStyle", \.overrideUserInterfaceStyle, .interfaceStyle,
        "The appearance of the view and all that it holds"),
      Row("backdropBlur", \.backdropBlur, .length, "The sigma of a blur of what lies behind"),
      Row(
        "filters", \.filters, .filters, "Filters on all that the view holds, first applied first"),
      Row("backdropFilters", \.backdropFilters, .filters, "Filters on what lies behind its shape"),
      Row(
        "gradient", \.gradient, .optional(.object(Gradient.table)), "A gradient over the background"
      ),
      Row("drawing", \.drawing, .list(.drawingItem), "Shapes in bounds coordinates"),
      Row(
        "shape", \.shape, .optional(.object(Shape.layerTable)),
        "A path as CAShapeLayer draws it, over the drawing"),
    ]
  }

  private static var partRows: [Row] {
    Row.flattening(Shadow.table, get: { $0.shadow }, swap: { swap(&$0.$shadow, &$1) })
      + Row.flattening(Image.table, get: { $0.image }, swap: { swap(&$0.$image, &$1) })
      + Row.flattening(Text.table, get: { $0.text }, swap: { swap(&$0.$text, &$1) })
      + Row.flattening(Layout.table, get: { $0.layout }, swap: { swap(&$0.$layout, &$1) })
  }

  private static var treeRows: [Row] {
    [
      Row("animations", \.animations, .animations, "How keys of the view change over time"),
      Row(
        "timing", \.timing, .optional(.object(Timing.table)),
        "The view's own clock, and the span in which it shows"),
      Row(
        "sublayerTime", \.sublayerTime, .optional(.number),
        "The subviews' time, in place of the view's"),
      Row("mask", \.mask, .optional(.view), "A view whose alpha cuts this one"),
      Row("maskMode", \.maskMode, .name, "What of the mask lets the view through"),
      Row(
        "subviews", \.subviews,
        .list(.view).reading { source throws(RenderError) in try source.views() },
        "The views inside this one, back to front"),
      Row(
        "items", \.items, .optional(.list(.changes, of: "objects of changes")),
        "Changes for each copy of the one subview"),
      Row(
        "hiddenUnless", \.hiddenUnless, .optional(.string),
        "An id, whose view must have text, an image or items"),
    ]
  }

  private static func readFrame(_ view: inout View, _ source: any ValueSource) throws(RenderError) {
    view.frame = try source.rect()
    if view.transform.isIdentity { return }
    let hasCenter = source.parent.member("center") ?? source.parent.member("position") != nil
    if hasCenter, source.parent.member("bounds") != nil { return }
    source.warn(
      "a frame under a transform is undefined in UIKit; it is read as the frame before the transform. "
        + "Give bounds and center")
  }

  private static func readBounds(_ view: inout View, _ source: any ValueSource) throws(RenderError)
  {
    if !view.hasGeometry, !source.parent.isRootWithoutWindow {
      source.warn("bounds without a frame or a center leaves the centre at (0, 0)")
    }
    view.bounds = try source.rect()
  }
}

extension Form<View> {
  static var view: Form {
    Form(
      schema: { Schema.reference("View") },
      read: { source throws(RenderError) in try source.view() }, write: { $0.json },
      review: { view in View.table.review(&view).map { $0.inside(view) } },
      parts: Parts(names: { View.table.names }) { View.table.parts.find($0) })
  }
}

extension Form<[Scene.Change]> {
  fileprivate static var changes: Form {
    Form(
      schema: { ["type": "object", "examples": [["label.text": "Hello"]]] },
      read: { source throws(RenderError) in try source.changes() },
      write: { .object(Dictionary($0.map { ($0.key, .string($0.value)) }) { $1 }) })
  }
}

extension Form<[View.Filter]> {
  fileprivate static var filters: Form { list(.filter) }
}

extension Form<Appearance?> {
  fileprivate static var interfaceStyle: Form {
    choice(Appearance.allCases.map { ($0.rawValue, $0) } + [("unspecified", nil)])
  }
}

extension Form<Corners> {
  /// Corners also have `CACornerMask`'s full names, such as `layerMinXMinYCorner`.
  fileprivate static var corners: Form {
    let fullNames = Corners.names.map { ("layerM" + $0.name.dropFirst() + "Corner", $0.member) }
    return options(Corners.names, aliases: fullNames)
  }
}
