// swift-tools-version: 6.2
import Foundation
import PackageDescription

let playgroundFiles: [String] = [
  "index.html", "style.css", "examples.json", "main.js", "api.js", "scene.js", "controls.js",
  "properties.js",
  "stage.js", "tree.js", "clock.js", "spans.js", "storage.js", "sharing.js",
]

// Apple's systems have their own UIKit, which `ViewCapture` then imports. On Linux, ours draws through
// `ViewCapture`, so each of the two products brings both.
#if os(Linux)
  let viewCode: KeyValuePairs<String, [String]> = [
    "_Testing_CoreGraphics": [], "_Testing_UIKit": [], "Hosting": ["ViewRaster"],
    "ObjectRuntime": ["Hosting"], "CoreGraphics": ["ObjectRuntime", "_Testing_CoreGraphics"],
    "QuartzCore": ["CoreGraphics"],
    "UIKit": ["QuartzCore", "_Testing_UIKit"], "ViewCapture": ["UIKit", "ViewTree"],
    "UIKitTesting": ["ViewCapture", "ViewRasterTesting"],
  ]
  let viewCodeProducts: [Product] = [
    .library(name: "UIKit", targets: ["UIKit", "QuartzCore", "CoreGraphics", "ViewCapture"]),
    .library(name: "UIKitTesting", targets: ["UIKitTesting"]),
    .plugin(name: "UIKitSources", targets: ["UIKitSources"]),
  ]
#else
  let viewCode: KeyValuePairs<String, [String]> = ["ViewCapture": ["ViewTree"]]
  let viewCodeProducts: [Product] = []
#endif

/// The folders of `Sources` from the bottom up, each with its targets and what those import. No
/// target imports from a layer above its own.
let layers: KeyValuePairs<String, KeyValuePairs<String, [String]>> = [
  "C": [
    "CSystem": [], "CPixels": [], "CSandbox": [], "CCairo": ["CSystem"], "CFetch": ["CSystem"],
    "CJSON": [], "CText": ["CSystem"], "CXML": ["CSystem"], "CCodecs": ["CPixels", "CSystem"],
  ],
  "Base": [
    "ViewGeometry": [], "ViewDiagnostics": ["ViewGeometry"], "ViewJSON": ["ViewDiagnostics"],
  ],
  "Support": [
    "Budgeting": ["ViewDiagnostics"],
    "WorkerThreads": ["Budgeting", "CSystem"],
    "FileAccess": ["ViewDiagnostics", "CDeflate", "CSystem"],
    "Subprocesses": ["FileAccess", "WorkerThreads"],
    "Fetching": ["FileAccess", "WorkerThreads", "CFetch"],
    "XMLParsing": ["FileAccess", "CXML"],
  ],
  "Model": [
    "ViewTree": ["ViewJSON"],
    "SceneFormat": ["ViewTree", "WorkerThreads", "CJSON"],
    "Motion": ["ViewTree", "Budgeting"],
    "Cassowary": [],
    "ViewLayout": ["ViewTree", "Budgeting", "Cassowary"],
  ],
  "Graphics": ["Pixels": ["ViewTree", "WorkerThreads", "CCairo", "CPixels"]],
  "Content": [
    "Codecs": ["Pixels", "Subprocesses", "CCodecs", "CImageLibraries"],
    "Typesetting": ["Codecs", "CText"],
    "Catalogs": ["ViewTree", "FileAccess", "WorkerThreads"],
    "SVGReading": ["Typesetting", "XMLParsing"],
    "Lottie": ["Codecs", "SceneFormat", "Motion"],
    "Assets": ["SVGReading", "Lottie", "Catalogs", "Fetching"],
    "Likenesses": ["ViewTree"],
    "Importing": ["Catalogs", "XMLParsing", "Likenesses"],
  ],
  "Drawing": ["RenderTree": ["Typesetting"], "Rasterizing": ["RenderTree"]],
  "Library": [
    "Options": ["ViewTree"],
    "ViewRaster": [
      "SceneFormat", "Importing", "ViewLayout", "Motion", "Assets", "Rasterizing", "Options",
    ],
    "GoldenTesting": ["ViewRaster"],
    "Batching": ["ViewRaster", "CCSV"],
    "ViewRasterTesting": ["GoldenTesting"],
  ],
  "ViewCode": viewCode,
  "Programs": [
    "RenderService": ["Batching", "CHTTP", "CSandbox", "CSQLite", "CRedis"],
    "render": ["GoldenTesting", "Batching"],
    "render-server": ["RenderService"],
  ],
]

/// Debian's libraries that Swift imports as they are.
let systemLibraries = ["CCSV", "CDeflate", "CHTTP", "CImageLibraries", "CRedis", "CSQLite"]
let linkedLibraries = ["CCodecs": ["jpeg", "png", "isal"], "CSandbox": ["seccomp"]]
let embeddedFiles = [
  "GoldenTesting": ["Report/report.css", "Report/report.js"],
  "RenderService": playgroundFiles.map { "Playground/" + $0 },
]

/// Some targets and all that they import in turn. SwiftPM rebuilds a target only when one that it
/// lists has changed, and a module sees further than its own imports.
@MainActor func closure(of names: [String]) -> [Target.Dependency] {
  var found = Set(names)
  for (name, imports) in layers.flatMap(\.value).reversed() where found.contains(name) {
    found.formUnion(imports)
  }
  return found.sorted().map { .target(name: $0) }
}

let layeredTargets: [Target] = layers.flatMap { layer, members in
  members.map { name, imports in
    let path = "Sources/\(layer)/\(name)"
    if name.hasPrefix("render") {
      return .executableTarget(name: name, dependencies: closure(of: imports), path: path)
    }
    return .target(
      name: name, dependencies: closure(of: imports), path: path,
      resources: embeddedFiles[name]?.map { .embedInCode($0) },
      // A program that is no test must not link Swift Testing for the sake of an overlay.
      swiftSettings: name.hasPrefix("_Testing")
        ? [.unsafeFlags(["-Xfrontend", "-disable-all-autolinking"])] : nil,
      linkerSettings: linkedLibraries[name]?.map { .linkedLibrary($0) })
  }
}

#if os(Linux)
  /// The toolchain's SwiftSyntax lies near the library that this manifest runs with.
  let swiftSyntax: String = {
    // Foundation may stop after the first page of a file in /proc.
    var map = [UInt8](repeating: 0, count: 1 << 20)
    let count = fread(&map, 1, map.count, fopen("/proc/self/maps", "r"))
    let before = String(decoding: map[..<count], as: UTF8.self).components(
      separatedBy: "/pm/ManifestAPI/")[0]
    return (before.split(separator: "\n").last ?? "").drop { $0 != "/" } + "/host"
  }()
  let viewCodeUsers: [Target] = [
    .executableTarget(
      name: "translate-sources", path: "Sources/ViewCode/translate-sources",
      resources: [.embedInCode("ImageStrategies.swift.txt")],
      swiftSettings: [.unsafeFlags(["-I", swiftSyntax])],
      linkerSettings: [
        .unsafeFlags(["-L", swiftSyntax, "-Xlinker", "-rpath", "-Xlinker", swiftSyntax])
      ]),
    .testTarget(
      name: "TranslatedTests", dependencies: closure(of: ["UIKitTesting"]),
      plugins: ["UIKitSources"]),
    .plugin(name: "UIKitSources", capability: .buildTool(), dependencies: ["translate-sources"]),
    .executableTarget(
      name: "example-editor", dependencies: closure(of: ["ViewCapture"]), path: "Examples/Editor"),
    .executableTarget(
      name: "views-bench", dependencies: closure(of: ["ViewCapture"]), path: "Benchmarks/Views"),
  ]
#else
  let viewCodeUsers: [Target] = []
#endif

let package = Package(
  name: "ViewRaster",
  // For apps that link `ViewTree` or `ViewCapture`. All else needs Linux.
  platforms: [.iOS(.v16), .macOS(.v13)],
  products: [
    .library(name: "ViewRaster", targets: ["ViewRaster"]),
    .library(name: "ViewRasterTesting", targets: ["ViewRasterTesting"]),
    .library(name: "ViewTree", targets: ["ViewTree"]),
    .executable(name: "render", targets: ["render"]),
    .executable(name: "render-server", targets: ["render-server"]),
    .library(name: "ViewCapture", targets: ["ViewCapture"]),
  ] + viewCodeProducts,
  targets: layeredTargets + viewCodeUsers
    + systemLibraries.map { .systemLibrary(name: $0, path: "Sources/C/\($0)") } + [
      .executableTarget(
        name: "render-bench", dependencies: closure(of: ["ViewRaster"]), path: "Benchmarks/Warm"),
      .target(
        name: "Fuzzing", dependencies: closure(of: ["ViewRaster"]), path: "Fuzzing",
        exclude: ["Inputs", "run", "words.dict"]),
      .testTarget(
        name: "ViewRasterTests",
        dependencies: closure(of: [
          "Batching", "ViewRasterTesting", "RenderService", "Fuzzing", "UIKitTesting",
        ])),
    ],
  cLanguageStandard: .gnu17,
  cxxLanguageStandard: .cxx17
)
