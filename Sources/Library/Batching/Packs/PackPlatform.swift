import ViewRaster

/// What one platform takes as a pack of stickers, and how its own tool wants the folder.
package struct PackPlatform: Sendable {
  /// The name as `--for` takes it.
  package let name: String
  /// What messages call it.
  let title: String
  let preset, animatedPreset: Preset
  let stickerCounts: ClosedRange<Int>
  /// `emojiCounts` is nil if it has no use for them.
  let emojiCounts: ClosedRange<Int>?
  /// `longestName` is in UTF-16 units, as the platforms' own checks count.
  var longestName = Int.max
  var longestAuthor = Int.max
  var longestAccessibilityText = Int.max
  var longestAnimatedText: Int?
  /// Whether a pack may hold stickers that move beside ones that do not.
  var takesMixture = true
  /// The path of the file that lists the stickers.
  let manifest: String
  /// Lays the folder out, given the manifest that it has already.
  let content: @Sendable (Pack, _ earlier: JSONValue?) throws(RenderError) -> PackContent

  package static let all = [whatsApp, telegram, signal, iMessage]
}

/// What a pack's folder is to hold. Paths start there.
struct PackContent {
  let files: [PackFile]
  let manifest: JSONValue
  /// What the earlier manifest listed for this pack.
  let earlierFiles: [String]

  func files(withManifestAt path: String) -> [PackFile] { files + [PackFile(path, json: manifest)] }
}

struct PackFile {
  let path: String
  let bytes: [UInt8]

  init(_ path: String, _ export: Export) {
    self.path = path
    bytes = export.bytes
  }

  init(_ path: String, json: JSONValue) {
    self.path = path
    bytes = json.bytes(pretty: true)
  }
}
