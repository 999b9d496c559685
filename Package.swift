// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "ViewRaster",
  products: [.library(name: "ViewTree", targets: ["ViewTree"])],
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

    .systemLibrary(name: "CPangoHeaders", pkgConfig: "pangoft2", providers: [.apt(["libpango1.0-dev"])]),
    .target(name: "CText", dependencies: ["CPangoHeaders"]),
    .target(name: "Typesetting", dependencies: ["RasterGraphics", "CText"]),
  ],
  cLanguageStandard: .gnu17,
  cxxLanguageStandard: .cxx17
)
