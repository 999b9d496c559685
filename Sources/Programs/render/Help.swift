import Options
import ViewRaster

/// What `render` can say about itself.
enum Help {
  static let commands = [
    "inspect", "import", "batch", "pack", "init", "test", "compare", "presets", "schema",
  ]

  static var guide: Guide {
    let exporting = ["", "batch", "pack", "test"]
    return Guide(
      program: "render", version: Renderer.version,
      purpose: "Draws a JSON tree of UIKit-style views into an image or a video",
      commands: commands,
      usages: [
        ("scene.json out.png [options]", #""-" is standard input or output"#),
        ("inspect scene.json [options]", "Print each view's geometry after layout"),
        ("import FILE OUT.json [options]", "Write a xib, a storyboard or a Lottie as a scene"),
        ("batch SCENES OUT [options]", "Render a folder: SCENES/a/b.json becomes OUT/a/b.png"),
        ("batch scene.json OUT --data FILE", "Render a scene once for each row of changes"),
        ("pack SCENES OUT --for PLATFORM", "Make a sticker pack; it needs --name and --author too"),
        ("test [SCENES [GOLDEN]] [options]", "Compare Scenes/ with the golden images in Golden/"),
        ("init APP", "Find an app's screens, catalogs and fonts, and write APP/viewraster.json"),
        ("test --project FILE [options]", "Compare what that file lists with its golden images"),
        ("compare A.png B.png [options]", "Compare two images, pixel by pixel"),
        ("presets", "List the export presets"), ("schema", "Print the JSON Schema of a scene"),
      ],
      sections: [
        .init("Options of render, batch, pack and test", for: exporting, ExportOptions.table),
        .init("Also for render batch", for: ["batch"], BatchCommand.table),
        .init("Also for render pack", for: ["pack"], PackCommand.table),
        .init("Also for render test", for: ["test"], TestCommand.table),
        .init("Options of render inspect", for: ["inspect"], InspectCommand.table),
        .init("Options of render import", for: ["import"], ImportCommand.table),
        .init(
          "Catalogs, fonts, URLs and limits, for all of these",
          for: exporting + ["inspect", "import"], Grants.commandTable),
        .init("Options of render compare", for: ["compare"], CompareCommand.table),
      ],
      notes: [
        "A xib or a storyboard may stand wherever a scene does.",
        "Exit status: 0 on success, 1 for a bad scene, asset or comparison, 2 for a wrong call.",
      ])
  }

  static var versions: String {
    (["render \(Renderer.version)"] + Renderer.libraryVersions.map { "\($0.name) \($0.version)" })
      .joined(separator: "\n")
  }

  static var presets: String {
    ([["PRESET", "PIXELS", "FORMAT", "AT MOST", "ALSO"]] + Preset.allCases.map(row)).inColumns
  }

  private static func row(_ preset: Preset) -> [String] {
    let size =
      preset.longestSide.map { "longer side \($0)" }
      ?? [preset.width, preset.height].compactMap { $0?.description }.joined(separator: "x")
    let limit =
      preset.maxBytes >= 1_000_000
      ? "\(preset.maxBytes / 1_000_000) MB" : "\((preset.maxBytes + 1) / 1000) KB"
    let others = [
      preset.fit?.rawValue, preset.trims ? "trim" : nil,
      preset.outline.map { "\($0.width.compactDescription) px outline" },
      preset.margin.map { "\($0) px margin" },
      preset.timing?.seconds.map { "up to \($0.compactDescription) s" },
    ]
    return [
      preset.name, size, preset.acceptedFormats[0].rawValue, limit,
      others.compactMap { $0 }.joined(separator: ", "),
    ]
  }
}

extension [[String]] {
  /// Rows of equal length, as a table.
  var inColumns: String {
    let rows = map { $0.map(\.withoutControls) }
    let widths = rows[0].indices.map { column in rows.map { $0[column].count }.max() ?? 0 }
    let lines = rows.map {
      zip($0, widths).map { $0 + String(repeating: " ", count: $1 + 2 - $0.count) }
    }
    return lines.map { $0.joined().trimmed }.joined(separator: "\n")
  }
}
