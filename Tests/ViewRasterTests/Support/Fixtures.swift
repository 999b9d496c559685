import Foundation
import Testing
import ViewRaster

let projectFolder: String = #filePath.directory.directory.directory.directory

/// Real iOS results and public sample files, which lie beside the checkout and are no part of it.
enum Shared {
  static let folder = projectFolder.directory + "/shared"

  static func names(in subfolder: String, ending suffix: String) -> [String] {
    let all = (try? FileManager.default.contentsOfDirectory(atPath: "\(folder)/\(subfolder)")) ?? []
    return all.filter { $0.lowercased().hasSuffix(suffix) }.sorted()
  }

  static func decode<Value: Decodable>(_: Value.Type, from path: String) throws -> Value {
    try JSONDecoder().decode(Value.self, from: Data(contentsOf: URL(filePath: "\(folder)/\(path)")))
  }
}

extension Trait where Self == ConditionTrait {
  static var needsShared: Self {
    .enabled(
      if: FileManager.default.fileExists(atPath: Shared.folder + "/uikit"), "../shared is absent")
  }
}

extension Scene {
  init(named name: String) throws {
    try self.init(contentsOfFile: "\(projectFolder)/Scenes/\(name).json")
  }

  /// Views on a transparent canvas of 100 × 100 points. Images come from Scenes/assets.
  init(views: String, root: String = "") throws {
    try self.init(json: #"{"size": [100, 100], "root": {"subviews": [\#(views)], \#(root)}}"#)
    source.directory = projectFolder + "/Scenes/assets"
  }

  func inspected(_ flags: String = "") throws -> Inspection {
    try Renderer.trusting.inspect(self, options: ExportOptions(flags: flags))
  }

  func exported(_ flags: String = "") throws -> Export {
    try Renderer.trusting.export(self, options: ExportOptions(flags: flags))
  }
}

extension Renderer {
  /// A new renderer that reads any file, since tests keep theirs outside the working folder.
  static var trusting: Renderer {
    var renderer = Renderer()
    renderer.assets = FileAssets()
    return renderer
  }
}

extension ExportOptions {
  init(flags: String) throws {
    self.init()
    _ = try Self.table.read(arguments: flags.split(separator: " ").map(String.init), into: &self)
  }
}

extension Inspection {
  func frame(_ id: String) throws -> [Double] { try entry(id).view.frame.numbers }
}

func dataURI(_ bytes: some Sequence<UInt8>) -> String {
  "data:image/png;base64," + Data(bytes).base64EncodedString()
}

func isClose(_ a: [Double], _ b: [Double], within tolerance: Double = 1e-6) -> Bool {
  a.count == b.count && zip(a, b).allSatisfy { abs($0 - $1) <= tolerance }
}

func expectError(
  _ kind: RenderError.Kind, containing parts: String...,
  sourceLocation: SourceLocation = #_sourceLocation,
  from body: () throws -> some Sendable
) {
  guard
    let error = #expect(throws: RenderError.self, sourceLocation: sourceLocation, performing: body)
  else { return }
  #expect(error.kind == kind, "\(error)", sourceLocation: sourceLocation)
  for part in parts { #expect(error.description.contains(part), sourceLocation: sourceLocation) }
}

func withTemporaryFolder(_ body: (String) throws -> Void) throws {
  let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  try body(folder.path)
}

func expect(
  _ value: Double, isNear wanted: Double, within tolerance: Double,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  #expect(
    abs(value - wanted) < tolerance, "\(value) is not \(wanted)", sourceLocation: sourceLocation)
}
