// swift-tools-version: 6.2
import PackageDescription

let playgroundFiles: [String] = [
  "index.html", "style.css", "examples.json", "main.js", "api.js", "scene.js", "controls.js", "stage.js", "tree.js",
  "storage.js", "sharing.js",
]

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
    .target(name: "SceneReading", dependencies: ["ViewTree", "CJSON"]),
    .target(name: "Cassowary"),
    .target(name: "ViewLayout", dependencies: ["ViewTree", "Cassowary"]),

    // Pixels, codecs and text
    .systemLibrary(name: "CCairo"),
    .systemLibrary(name: "CImageLibraries"),
    .target(name: "CPixels"),
    .target(name: "CCodecs", linkerSettings: [.linkedLibrary("jpeg"), .linkedLibrary("png")]),
    .target(name: "RasterGraphics", dependencies: ["ViewTree", "CCairo", "CImageLibraries", "CPixels", "CCodecs"]),
    .target(name: "CText"),
    .target(name: "Typesetting", dependencies: ["RasterGraphics", "CText"]),

    // The libraries that users import
    .target(name: "CSystem"),
    .target(
      name: "ViewRaster", dependencies: ["SceneReading", "ViewLayout", "RasterGraphics", "Typesetting", "CSystem"]),
    .target(
      name: "GoldenTesting", dependencies: ["ViewRaster"],
      resources: [.embedInCode("Report/report.css"), .embedInCode("Report/report.js")]),
    .target(name: "ViewRasterTesting", dependencies: ["GoldenTesting"]),

    // The command and the service
    .target(name: "Interfaces", dependencies: ["ViewRaster"]),
    .executableTarget(name: "render", dependencies: ["Interfaces", "GoldenTesting"]),
    .systemLibrary(name: "CHTTP"),
    .target(
      name: "RenderService", dependencies: ["Interfaces", "CHTTP"],
      resources: playgroundFiles.map { .embedInCode("Playground/" + $0) }),
    .executableTarget(name: "render-server", dependencies: ["RenderService"]),

    // Development
    .executableTarget(name: "render-bench", dependencies: ["Interfaces"], path: "Benchmarks/Warm"),
    .target(name: "Fuzzing", dependencies: ["Interfaces"], path: "Fuzzing", exclude: ["Inputs", "run", "words.dict"]),
    .testTarget(name: "ViewRasterTests", dependencies: ["ViewRasterTesting", "Interfaces", "Fuzzing"]),
  ],
  cLanguageStandard: .gnu17,
  cxxLanguageStandard: .cxx17
)
