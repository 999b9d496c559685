import Options
import ViewRaster

/// What a command line or a query says of a pack.
package struct PackOptions: Sendable {
  package var options = ExportOptions()
  private var platform: PackPlatform?
  private var name, author: String?

  package init() {}

  /// The options that a pack has beside an export's.
  package static var table: OptionTable<PackOptions> {
    let names = PackPlatform.all.map(\.name)
    let platforms = ValueForm.choice("PLATFORM", of: names) { name in
      PackPlatform.all.first { $0.name == name.foldedName }
    }
    return OptionTable([
      Option("for", platforms, names.joined(separator: ", ")) { $0.platform = $1 },
      Option("name", .text("NAME"), "What the pack is called") { $0.name = $1 },
      Option("author", .text("NAME"), "Who publishes it") { $0.author = $1 },
    ])
  }

  /// The request, once the platform, the name and the author are given.
  package var request: Pack.Request? {
    guard let platform, let name, let author else { return nil }
    return Pack.Request(platform: platform, name: name, author: author, options: options)
  }
}
