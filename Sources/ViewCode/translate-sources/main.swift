// Translates the iOS sources of one target. The plugin `UIKitSources` writes the plan and runs this.
import Foundation
import SwiftSyntax

struct Plan: Decodable {
  let module: String
  /// Each source, with the file that its translation goes to.
  let outputs: [String: String]
  /// The sources of the targets that it imports.
  let imported: [String]
  let resourceFolders: [String]
  /// The file for what belongs to no source.
  let support: String
}

func read(_ path: String) throws -> Source {
  Source(
    String(decoding: try Data(contentsOf: URL(filePath: path)), as: UTF8.self).replacing(
      "\u{FEFF}", with: ""), path: path)
}

/// A file that stays as it is need not be compiled again.
func write(_ text: String, to path: String) throws {
  let data = Data(("import UIKit\n" + text + "\n").utf8)
  if FileManager.default.contents(atPath: path) != data { try data.write(to: URL(filePath: path)) }
}

func support(for plan: Plan, sources: [Source]) -> String {
  let start = """
    @section(".init_array") @used private let start: @convention(c) () -> Void = {
      UIHost._add(module: \(plan.module.debugDescription), folders: \(plan.resourceFolders))
    }

    extension Bundle {
      static var module: Bundle { .main }
    }

    """
  let strategies = String(decoding: PackageResources.ImageStrategies_swift_txt, as: UTF8.self)
  let imports = sources.flatMap(\.tree.statements).compactMap {
    $0.item.as(ImportDeclSyntax.self)?.path.line
  }
  // A test case is no `NSObject` on Linux.
  let testCase =
    "import XCTest\nextension XCTestCase { var classForCoder: AnyClass { type(of: self) } }\n"
  return start + (imports.contains("XCTest") ? testCase : "")
    + (imports.contains("SnapshotTesting") ? strategies : "")
}

do {
  let plan = try JSONDecoder().decode(
    Plan.self, from: Data(contentsOf: URL(filePath: CommandLine.arguments.last ?? "")))
  let sources = try plan.outputs.keys.sorted().map(read)
  let survey = Survey(try sources + plan.imported.map(read))
  for source in sources { Translator(source, survey: survey).walk(source.tree) }
  let mover = OverrideMover(sources, survey: survey)
  let files = Dictionary(grouping: sources) { mover.host(of: $0.path) }
  for (path, output) in plan.outputs {
    try write((files[path] ?? []).map(\.translated).joined(separator: "\n"), to: output)
  }
  try write(support(for: plan, sources: sources), to: plan.support)
} catch {
  print("error: \(error)")
  exit(1)
}
