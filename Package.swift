// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "ViewRaster",
  products: [
    .library(name: "ViewRaster", targets: ["ViewRaster"]),
    .library(name: "ViewTree", targets: ["ViewTree"]),
    .executable(name: "render", targets: ["render"]),
  ],
  targets: [
    .target(name: "ViewGeometry"),
    .target(name: "ViewTree", dependencies: ["ViewGeometry"]),
    .target(name: "CJSON"),
    .target(name: "SceneReading", dependencies: ["ViewTree", "CJSON"]),
    .target(name: "Cassowary"),
    .target(name: "ViewLayout", dependencies: ["ViewTree", "Cassowary"]),

    .systemLibrary(name: "CCairo", providers: [.apt(["libcairo2-dev"])]),
    .systemLibrary(name: "CImageLibraries"),
    .target(name: "CPixels"),
    .target(name: "CCodecs", linkerSettings: [.linkedLibrary("jpeg"), .linkedLibrary("png")]),
    .target(name: "RasterGraphics", dependencies: ["ViewTree", "CCairo", "CImageLibraries", "CPixels", "CCodecs"]),
    .target(name: "CText"),
    .target(name: "Typesetting", dependencies: ["RasterGraphics", "CText"]),

    .target(name: "CSystem"),
    .target(
      name: "ViewRaster", dependencies: ["SceneReading", "ViewLayout", "RasterGraphics", "Typesetting", "CSystem"]),
    .target(name: "Interfaces", dependencies: ["ViewRaster"]),
    .target(name: "GoldenTesting", dependencies: ["ViewRaster"], resources: [.embedInCode("Report/report.css"), .embedInCode("Report/report.js")]),
    .target(name: "ViewRasterTesting", dependencies: ["GoldenTesting"]),
    .executableTarget(name: "render", dependencies: ["Interfaces", "GoldenTesting"]),
  ],
  cLanguageStandard: .gnu17,
  cxxLanguageStandard: .cxx17
)
