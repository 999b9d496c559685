import FileAccess
import Typesetting
import ViewRaster

/// The operator's fonts and templates. The server reads them once and hands them to every worker,
/// so one that replaces another has the same, whatever has become of the files.
struct Provisions: Sendable {
  /// The first message to a worker. Each file's bytes follow in a message of its own.
  private struct Listing: Codable {
    let fonts, templates, templatePaths: [String]
    let isTrial: Bool
  }

  private(set) var fonts: [NamedBytes] = []
  private(set) var templates: [(name: String, path: String, bytes: FileBytes)] = []
  /// Whether the worker is to draw each template once, to find the bad ones.
  var isTrial = false

  init(_ settings: Settings) throws(RenderError) {
    for folder in settings.grants.fontFolders { fonts += try FontLibrary.files(in: folder) }
    guard let folder = settings.templates else { return }
    templates = try Folder.scenes(in: folder).map { name, path throws(RenderError) in
      (name, path, try FileBytes(contentsOf: path))
    }
  }

  init(receivedOn channel: Channel) throws {
    func next() throws -> FileBytes { FileBytes(try channel.receive(Bool.self, atMost: .max).1) }
    let (listing, _) = try channel.receive(Listing.self, atMost: 0)
    fonts = try listing.fonts.map { ($0, try next()) }
    templates = try zip(listing.templates, listing.templatePaths).map { ($0, $1, try next()) }
    isTrial = listing.isTrial
  }

  func send(on channel: Channel) throws {
    let listing = Listing(
      fonts: fonts.map(\.name), templates: templates.map(\.name),
      templatePaths: templates.map(\.path), isTrial: isTrial)
    try channel.send(listing)
    for file in fonts.map(\.bytes) + templates.map(\.bytes) {
      try channel.send(true, body: Array(file.buffer))
    }
  }
}
