// swift-tools-version: 6.2
import PackageDescription

let playgroundFiles: [String] = [
  "index.html", "style.css", "examples.json", "main.js", "api.js", "scene.js", "controls.js", "stage.js", "tree.js",
  "storage.js", "sharing.js",
]

// A target lists all that it sees, also through re-exports: SwiftPM rebuilds it only when one of those changes.
let scenes: [Target.Dependency] = ["ViewGeometry", "ViewTree"]
let renderer: [Target.Dependency] = scenes + ["ViewLayout", "RasterGraphics", "ViewRaster"]

let package = Package(
  name: "ViewRaster",
  products: [
    .library(name: "ViewRaster", targets: ["ViewRaster"]),
    .library(name: "ViewRasterTesting", targets: ["ViewRasterTesting"]),
    .library(name: "ViewTree", targets: ["ViewTree"]),
    .executable(name: "render", targets: ["render"]),
    .executable(name: "render-server", targets: ["render-server"]),
  ],
  targets: [
    // Scenes and their layout
    .target(name: "ViewGeometry"),
    .target(name: "ViewTree", dependencies: ["ViewGeometry"]),
    .target(name: "CJSON"),
    .target(name: "SceneReading", dependencies: scenes + ["CJSON"]),
    .target(name: "Cassowary"),
    .target(name: "ViewLayout", dependencies: scenes + ["Cassowary"]),

    // Pixels, codecs and text
    .systemLibrary(name: "CCairo"),
    .systemLibrary(name: "CImageLibraries"),
    .target(name: "CPixels"),
    .target(name: "CCodecs", linkerSettings: [.linkedLibrary("jpeg"), .linkedLibrary("png")]),
    .target(name: "RasterGraphics", dependencies: scenes + ["CCairo", "CImageLibraries", "CPixels", "CCodecs"]),
    .target(name: "CText"),
    .target(name: "Typesetting", dependencies: scenes + ["RasterGraphics", "CText"]),

    // The libraries that users import
    .target(name: "CSystem"),
    .target(
      name: "ViewRaster",
      dependencies: scenes + ["SceneReading", "ViewLayout", "RasterGraphics", "Typesetting", "CSystem"]),
    .target(
      name: "GoldenTesting", dependencies: renderer,
      resources: [.embedInCode("Report/report.css"), .embedInCode("Report/report.js")]),
    .target(name: "ViewRasterTesting", dependencies: renderer + ["GoldenTesting"]),

    // The command and the service
    .target(name: "Interfaces", dependencies: renderer),
    .executableTarget(name: "render", dependencies: renderer + ["Interfaces", "GoldenTesting", "CSystem"]),
    .systemLibrary(name: "CHTTP"),
    .target(
      name: "RenderService", dependencies: renderer + ["Interfaces", "CHTTP"],
      resources: playgroundFiles.map { .embedInCode("Playground/" + $0) }),
    .executableTarget(name: "render-server", dependencies: renderer + ["Interfaces", "RenderService", "CSystem"]),

    // Development
    .executableTarget(
      name: "render-bench", dependencies: renderer + ["Interfaces", "CSystem"], path: "Benchmarks/Warm"),
    .target(
      name: "Fuzzing", dependencies: renderer + ["Interfaces"], path: "Fuzzing",
      exclude: ["Inputs", "run", "words.dict"]),
    .testTarget(
      name: "ViewRasterTests", dependencies: renderer + ["GoldenTesting", "ViewRasterTesting", "Interfaces", "Fuzzing"]),
  ],
  cLanguageStandard: .gnu17,
  cxxLanguageStandard: .cxx17
)
