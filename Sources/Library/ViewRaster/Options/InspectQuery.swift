import Options

/// What `render inspect` and `/v1/inspect` are asked.
package struct InspectQuery: Sendable {
  /// Only the options that change layout and messages play a part.
  package var options = ExportOptions()
  private var hit, convert: [Double]?
  private var from, to: String?

  package init() {}

  /// The flags of `inspect`, which are also its query parameters.
  package static var table: OptionTable<InspectQuery> {
    OptionTable(
      OptionTable(ExportOptions.layoutRows).rows(at: \.options) + [
        Option(
          "hit", .coordinates("X,Y", counts: [2]),
          "Find the view that takes a touch at this window point"
        ) {
          $0.hit = $1
        },
        Option(
          "convert", .coordinates("X,Y[,W,H]", counts: [2, 4]), "Convert a point or a rectangle"
        ) {
          $0.convert = $1
        },
        Option("from", .text("ID"), "The view to convert from; the window by default") {
          $0.from = $1
        },
        Option("to", .text("ID"), "The view to convert to; the window by default") { $0.to = $1 },
      ])
  }

  /// Throws if the options contradict each other.
  package func check() throws(RenderError) {
    if convert == nil, from ?? to != nil {
      throw RenderError(.option, "from and to need a point or a rectangle to convert")
    }
  }

  /// The report, with the answers to what was asked.
  package func json(_ inspection: Inspection) throws(RenderError) -> JSONValue {
    func numbers(_ values: [Double]) -> JSONValue {
      .array(values.map { .number($0.rounded(places: 12)) })
    }
    let views: [JSONValue] = inspection.views.map { entry in
      var geometry: JSONValue = [
        "id": JSONValue(entry.view.id), "path": .string(entry.path),
        "frame": numbers(entry.view.frame.numbers),
        "bounds": numbers(entry.view.bounds.numbers), "center": numbers(entry.view.center.numbers),
        "anchorPoint": numbers(entry.view.anchorPoint.numbers),
        "transform": numbers(entry.view.transform.numbers),
        "absoluteTransform": numbers(entry.absoluteTransform.numbers),
        "frameInWindow": numbers(entry.frameInWindow.numbers),
      ]
      if let spans = entry.spans?.map({ numbers([$0.lowerBound, $0.upperBound]) }) {
        geometry = geometry.adding(["spans": .array(spans)])
      }
      guard let lines = entry.lines else { return geometry }
      let described: [JSONValue] = lines.map { line in
        [
          "text": .string(line.text), "frame": numbers(line.frame.numbers),
          "baseline": .number(line.baseline.rounded(places: 12)),
        ]
      }
      return geometry.adding(["lines": .array(described), "truncated": .bool(entry.isTruncated)])
    }
    var report: [String: JSONValue] = [
      "views": .array(views), "canvas": numbers(inspection.canvas.numbers),
    ]
    report["duration"] = inspection.duration.map { .number($0.rounded(places: 9)) }
    report["hit"] = hitName(in: inspection).map { JSONValue($0) }
    report["converted"] = try converted(in: inspection).map(numbers)
    return .object(report)
  }

  /// An indented tree, one view to a line.
  package func text(_ inspection: Inspection) throws(RenderError) -> String {
    func list(_ values: [Double]) -> String {
      "(" + values.map { $0.rounded(places: 3).compactDescription }.joined(separator: ", ") + ")"
    }
    var lines = inspection.views.map { entry in
      let view = entry.view
      let steps = entry.steps.steps
      var fields = [
        view.id ?? steps.last.map { "subviews[\($0)]" } ?? "root",
        "frame " + list(view.frame.numbers),
      ]
      fields += ["bounds " + list(view.bounds.numbers), "center " + list(view.center.numbers)]
      if view.anchorPoint != View().anchorPoint {
        fields.append("anchorPoint " + list(view.anchorPoint.numbers))
      }
      if !view.transform.isIdentity { fields.append("transform " + list(view.transform.numbers)) }
      if list(entry.frameInWindow.numbers) != list(view.frame.numbers) {
        fields.append("in window " + list(entry.frameInWindow.numbers))
      }
      if let first = entry.spans?.first, let last = entry.spans?.last {
        fields.append("seconds " + list([first.lowerBound, last.upperBound]))
      }
      if entry.isTruncated { fields.append("truncated") }
      if view.isHidden { fields.append("hidden") }
      return String(repeating: "  ", count: steps.count)
        + fields.joined(separator: "  ").withoutControls
    }
    if let name = hitName(in: inspection) {
      lines.append("hit: " + (name ?? "nothing").withoutControls)
    }
    if let values = try converted(in: inspection) { lines.append("converted: " + list(values)) }
    return lines.joined(separator: "\n")
  }

  /// Gives nil if no hit test was asked for; a nil name if it found nothing.
  private func hitName(in inspection: Inspection) -> String?? {
    hit.map { inspection.hitTest(Point(x: $0[0], y: $0[1]))?.name }
  }

  private func converted(in inspection: Inspection) throws(RenderError) -> [Double]? {
    guard let values = convert else { return nil }
    let origin = Point(x: values[0], y: values[1])
    if values.count == 2 { return try inspection.convert(origin, from: from, to: to).numbers }
    return try inspection.convert(
      Rect(origin: origin, size: Size(width: values[2], height: values[3])), from: from, to: to
    ).numbers
  }
}
