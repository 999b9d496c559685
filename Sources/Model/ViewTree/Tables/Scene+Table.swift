extension Scene {
  /// The keys of a scene file's top level.
  package static let table = Table(
    blank: Scene(root: View()),
    [
      Row("version", \.version, .formatVersion, "The version of the scene format").written(),
      Row("size", \.size, .optional(.window), "The window, in points"),
      Row("scale", \.scale, .positive, "Pixels per point"),
      Row("appearance", \.appearance, .name, "Which value colours take"),
      Row("fonts", \.fonts, .list(.string), "Font files, as paths or data: URIs"),
      Row(
        "safeAreaInsets", \.safeAreaInsets, .insets, "What bars and cut-outs cover of the window"),
      Row("layoutDirection", \.layoutDirection, .name, "Which side leading is"),
      Row(
        "breaksConstraints", \.breaksConstraints, .boolean, "Whether a conflict is only a warning"),
      Row("duration", \.duration, .optional(.positive), "The seconds of an animated export"),
      Row("audio", \.audio, .list(.audio), "Music or speech under the whole scene"),
      Row("goldenTimes", \.goldenTimes, .list(.length), "The seconds that render test draws"),
      Row("export", \.export, .exportOptions, "Options of render by name; a flag wins"),
      Row("sticker", \.sticker, .optional(.object(Sticker.table)), "What a pack says of the scene"),
      Row("root", \.root, .view, "The view tree").written(),
      Row("$schema", \.schemaAddress, .string, "Where an editor finds this schema")
        .reading { _, _ in }.onlyRead(),
    ])

  private typealias Row = Property<Scene>

  private var schemaAddress: String {
    get { "" }
    set {}
  }

  /// Holds the scene to the ranges of the format, corrects what reading would, and gives the
  /// warnings.
  ///
  /// It recurses, so the depth must have been checked.
  package mutating func review() throws(RenderError) -> [Diagnostic] {
    var faults: [Fault] = []
    for row in Self.table.rows where asRead == nil || row.name != "root" {
      faults += row.review(&self).map { $0.inside("." + row.name) }
    }
    if let error = faults.first(where: \.isError) {
      throw RenderError(.scene, error.message, at: error.place)
    }
    return faults.prefix(Diagnostic.warningLimit).map { Diagnostic($0.message, at: $0.place) }
  }
}

extension Form<Int> {
  fileprivate static var formatVersion: Form {
    let newest = Scene.formatVersion
    let known = count.requiring("a version from 1 to \(newest)") { (1...newest).contains($0) }
    return known.reading { source throws(RenderError) in
      let version = try Form<Double>.positive.read(source)
      guard version > Double(newest) else { return max(1, Int(version)) }
      let found = "the scene has format version \(version.compactDescription)"
      throw source.failure("\(found), and this release reads up to version \(newest)")
    }.described(by: ["type": "integer", "minimum": 1, "maximum": JSONValue(newest)])
  }
}

extension Form<Size> {
  fileprivate static var window: Form {
    size.reading { source throws(RenderError) in Rect(size: try source.size()).standardized.size }
  }
}

extension Scene.Sticker {
  /// The keys of `sticker`.
  package static let table = Table(
    blank: Self(),
    [
      Property("emojis", \.emojis, .list(.string), "The emoji that find it, the best first"),
      Property(
        "accessibilityText", \.accessibilityText, .optional(.string), "What a screen reader says"),
    ])
}

extension Form<[String: String]> {
  /// The values are kept as a command line has them. What they mean is the renderer's to say.
  fileprivate static var exportOptions: Form {
    Form(
      schema: { Schema.reference("Export") },
      read: { source throws(RenderError) in
        guard let entries = try source.entries(), entries.count <= 100 else {
          throw source.expected("an object with up to 100 options")
        }
        var options: [String: String] = [:]
        for (name, value) in entries { options[name] = try text(of: value) }
        return options
      },
      write: { .object($0.mapValues(json)) })
  }

  private static func text(of source: any ValueSource) throws(RenderError) -> String {
    if let items = try source.items() {
      return try items.map { item throws(RenderError) in try item.string() }.joined(separator: ",")
    }
    if let text = (try? source.string()) ?? (try? source.boolean()).map(String.init) { return text }
    throw source.expected("the option's value as a flag takes it")
  }

  private static func json(_ text: String) -> JSONValue {
    if let number = Double(text), number.isFinite, number.compactDescription == text {
      return .number(number)
    }
    return Bool(text).map(JSONValue.bool) ?? .string(text)
  }
}
