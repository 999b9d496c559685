import Foundation
import PackagePlugin

/// Adds an app's iOS sources to a target, translated. A plugin can only add files, so the originals lie
/// outside the target, whose own Swift files name them in lines of `// include:` and `// exclude:`.
@main struct UIKitSources: BuildToolPlugin {
  /// What `translate-sources` reads.
  private struct Plan: Encodable {
    let module: String
    var outputs: [String: String] = [:]
    let imported: [String]
    let resourceFolders: [String]
    let support: String
  }

  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let (home, work) = (context.package.directoryURL, context.pluginWorkDirectoryURL)
    let listing = try Listing(of: target, in: home)
    guard !listing.included.isEmpty else {
      Diagnostics.error(
        "no file of \(target.name) has a line such as `// include: ../MyApp/Views`, which says where its iOS sources lie"
      )
      return []
    }
    let local = target.recursiveTargetDependencies.filter { other in
      context.package.targets.contains { $0.id == other.id }
    }
    var plan = Plan(
      module: target.sourceModule?.moduleName ?? target.name,
      imported: try local.flatMap { try Listing(of: $0, in: home).sources },
      resourceFolders: listing.resourceFolders,
      support: work.appending(path: "UIKitSources.swift").path)
    var uses: [String: Int] = [:]
    for source in listing.sources {
      let name = URL(filePath: source).lastPathComponent
      uses[name, default: 0] += 1
      plan.outputs[source] = work.appending(path: "\(uses[name] ?? 0)-\(name)").path
    }
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    let (data, file) = (try encoder.encode(plan), work.appending(path: "plan.json"))
    if FileManager.default.contents(atPath: file.path) != data { try data.write(to: file) }
    return [
      .buildCommand(
        displayName: "Translating the iOS sources of \(target.name)",
        executable: try context.tool(named: "translate-sources").url,
        arguments: [file.path],
        inputFiles: (listing.sources + plan.imported + [file.path]).map { URL(filePath: $0) },
        outputFiles: (plan.outputs.values.sorted() + [plan.support]).map { URL(filePath: $0) })
    ]
  }
}
