// swift-tools-version: 6.2
import PackageDescription

let playgroundFiles: [String] = [
  "index.html", "style.css", "examples.json", "main.js", "api.js", "scene.js", "controls.js",
  "properties.js",
  "stage.js", "tree.js", "clock.js", "storage.js", "sharing.js",
]

/// A target in the folder of its layer.
///
/// `uses` lists all that it sees, also through re-exports: SwiftPM rebuilds a target only when one
/// of those changes.
func target(_ name: String, in layer: String, uses: [String] = [], embedding files: [String] = [])
  -> Target
{
  .target(
    name: name,
    dependencies: uses.map { .target(name: $0) },
    path: "Sources/\(layer)/\(name)",
    resources: files.map { .embedInCode($0) })
}

func program(_ name: String, at path: String, uses: [String]) -> Target {
  .executableTarget(name: name, dependencies: uses.map { .target(name: $0) }, path: path)
}

func debianLibrary(_ name: String) -> Target {
  .systemLibrary(name: name, path: "Sources/C/\(name)")
}

let values = ["ViewGeometry", "ViewTree"]
let support = values + ["Budgeting", "WorkerThreads"]
let pixels = support + ["Pixels"]
let codecs = pixels + ["FileAccess", "Subprocesses", "Codecs"]
let content = codecs + ["Typesetting", "Fetching", "Catalogs", "Assets"]
let stages =
  content + ["SceneFormat", "ViewLayout", "Motion", "Importing", "RenderTree", "Rasterizing"]
let library = stages + ["Options", "ViewRaster"]
let programs = library + ["CSystem"]
let tested =
  programs + [
    "Cassowary", "Batching", "GoldenTesting", "ViewRasterTesting", "RenderService", "Fuzzing",
  ]

let package = Package(
  name: "ViewRaster",
  // For apps that link `ViewTree`. All else needs Linux.
  platforms: [.iOS(.v16), .macOS(.v13)],
  products: [
    .library(name: "ViewRaster", targets: ["ViewRaster"]),
    .library(name: "ViewRasterTesting", targets: ["ViewRasterTesting"]),
    .library(name: "ViewTree", targets: ["ViewTree"]),
    .executable(name: "render", targets: ["render"]),
    .executable(name: "render-server", targets: ["render-server"]),
  ],
  targets: [
    // The standard library's rounding and square root call libm, which it does not link on Linux.
    .target(
      name: "ViewGeometry", path: "Sources/Model/ViewGeometry",
      linkerSettings: [.linkedLibrary("m", .when(platforms: [.linux]))]),
    target("ViewTree", in: "Model", uses: ["ViewGeometry"]),
    target("SceneFormat", in: "Model", uses: support + ["CJSON"]),
    target("Motion", in: "Model", uses: values + ["Budgeting"]),
    target("Cassowary", in: "Model"),
    target("ViewLayout", in: "Model", uses: values + ["Budgeting", "Cassowary"]),

    target("Budgeting", in: "Support", uses: values),
    target("WorkerThreads", in: "Support", uses: values + ["Budgeting", "CSystem"]),
    target("Options", in: "Support", uses: values),
    target("Subprocesses", in: "Support", uses: support + ["FileAccess"]),
    target("FileAccess", in: "Support", uses: values + ["CDeflate", "CSystem"]),

    target(
      "Codecs", in: "Content",
      uses: pixels + [
        "FileAccess", "Subprocesses", "CCodecs", "CDeflate", "CImageLibraries", "CPixels",
        "CSystem",
      ]),
    target("Typesetting", in: "Content", uses: codecs + ["CSystem", "CText"]),
    target("Fetching", in: "Content", uses: support + ["FileAccess", "CFetch"]),
    target("Assets", in: "Content", uses: codecs + ["Typesetting", "Fetching", "Catalogs"]),
    target("Catalogs", in: "Content", uses: support + ["FileAccess"]),
    target("Importing", in: "Content", uses: support + ["FileAccess", "Catalogs", "CXML"]),

    target("Pixels", in: "Drawing", uses: support + ["CCairo", "CPixels"]),
    target("RenderTree", in: "Drawing", uses: codecs + ["Typesetting"]),
    target("Rasterizing", in: "Drawing", uses: codecs + ["Typesetting", "RenderTree"]),

    target("ViewRaster", in: "Library", uses: stages + ["Options"]),
    target(
      "GoldenTesting", in: "Library", uses: library,
      embedding: ["Report/report.css", "Report/report.js"]),
    target("Batching", in: "Library", uses: library + ["CCSV"]),
    target("ViewRasterTesting", in: "Library", uses: library + ["GoldenTesting"]),

    target(
      "RenderService", in: "Programs", uses: programs + ["CHTTP", "CSandbox"],
      embedding: playgroundFiles.map { "Playground/" + $0 }),
    program(
      "render", at: "Sources/Programs/render", uses: programs + ["GoldenTesting", "Batching"]),
    program(
      "render-server", at: "Sources/Programs/render-server", uses: programs + ["RenderService"]),

    target("CCairo", in: "C"),
    target("CFetch", in: "C"),
    target("CJSON", in: "C", uses: ["CSystem"]),
    target("CPixels", in: "C"),
    target("CSystem", in: "C"),
    target("CText", in: "C"),
    target("CXML", in: "C"),
    .target(
      name: "CCodecs", dependencies: ["CPixels"], path: "Sources/C/CCodecs",
      linkerSettings: [.linkedLibrary("jpeg"), .linkedLibrary("png"), .linkedLibrary("isal")]),
    .target(
      name: "CSandbox", path: "Sources/C/CSandbox", linkerSettings: [.linkedLibrary("seccomp")]),
    debianLibrary("CCSV"),
    debianLibrary("CDeflate"),
    debianLibrary("CHTTP"),
    debianLibrary("CImageLibraries"),

    program("render-bench", at: "Benchmarks/Warm", uses: programs),
    .target(
      name: "Fuzzing", dependencies: programs.map { .target(name: $0) }, path: "Fuzzing",
      exclude: ["Inputs", "run", "words.dict"]),
    .testTarget(
      name: "ViewRasterTests",
      dependencies: tested.map { .target(name: $0) }),
  ],
  cLanguageStandard: .gnu17,
  cxxLanguageStandard: .cxx17
)
