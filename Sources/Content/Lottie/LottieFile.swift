import Budgeting
import CSystem
import Codecs
import FileAccess
import FoundationEssentials
import Glibc
import SceneFormat
import ViewTree
import WorkerThreads

/// A Lottie, translated.
package struct LottieScene: Sendable {
  /// The scene's root loops.
  package let scene: Scene
  package let duration: Double
  package let viewCount, depth: Int
  /// About what it takes in memory.
  package let byteCount: Double
}

/// A Lottie .json, a Telegram .tgs or a .lottie, told by its content.
package struct LottieFile {
  private let json: FileBytes
  private let archive: ZipArchive?
  private let limits: Limits

  /// Gives nil for any other file.
  package init?(_ file: FileBytes, limits: Limits) throws(RenderError) {
    self.limits = limits
    if file.buffer.starts(with: "PK\u{3}\u{4}".utf8) {
      let zip = try ZipArchive(file, limit: limits.sceneBytes)
      (json, archive) = (try Self.animation(in: zip, limits: limits), zip)
    } else {
      (json, archive) = (try file.isGzip ? file.gunzipped(limit: limits.sceneBytes) : file, nil)
    }
    let text = UnsafeRawBufferPointer(json.buffer).withoutByteOrderMark
    func has(_ key: String) -> Bool {
      system_find(text.baseAddress, text.count, key, key.utf8.count) >= 0
    }
    // A scene is spared a second parse.
    guard text.first(where: { $0 > 0x20 }) == UInt8(ascii: "{"), has("\"layers\""), has("\"fr\"")
    else { return nil }
    guard text.count <= limits.sceneBytes else { throw limits.sceneTooLarge }
  }

  /// Gives nil for JSON that only has a Lottie's words in it. `assetFolder` is put before the names
  /// of its files.
  package func translated(assetFolder: String?, budget: Budget) throws(RenderError) -> LottieScene?
  {
    try budget.spend(10 * Double(json.buffer.count), on: .decoding)
    // Groups nest as deeply as the JSON may, and precomps as deeply as views.
    return try DeepStack(levels: 2 * limits.depth).run { () throws(RenderError) in
      guard let animation = try animation() else { return nil }
      let translation = Translation(of: animation, limits: limits, budget: Budget(after: budget)) {
        name throws(RenderError) in try source(of: name, in: assetFolder)
      }
      return try translation.scene()
    }
  }

  /// The files that a Lottie names, from its own folder. Nothing, for any other file.
  package static func assetNames(ofFileAt path: String) -> [String] {
    guard let bytes = try? OpenFile(path, flags: O_NONBLOCK).read(limit: Limits().sceneBytes),
      let file = try? LottieFile(bytes, limits: Limits())
    else { return [] }
    let names = try? file.parsed { top in
      (top[exactly: "assets"]?.elements ?? []).compactMap(ImageAsset.init).map(\.file)
        + FontEntry.list(in: top).compactMap(\.file)
    }
    return (names ?? []).filter { !$0.isDataURI }.map { $0.pathSteps.joined(separator: "/") }
  }

  private func animation() throws(RenderError) -> Animation? { try parsed(Animation.init) }

  private func parsed<Value>(_ read: (JSON) throws(RenderError) -> Value) throws(RenderError)
    -> Value
  {
    defer { withExtendedLifetime(json) {} }
    return try JSON.parse(foreign: UnsafeRawBufferPointer(json.buffer), limits: limits, read: read)
  }

  /// What a scene calls one of the animation's images or fonts.
  private func source(of name: String, in folder: String?) throws(RenderError) -> String {
    guard !name.isDataURI, name.firstRange(of: "://") == nil else { return name }
    // Players look for a file of an archive by its name alone.
    let file = name.pathSteps.last ?? ""
    for place in ["images/", "i/", "fonts/", "f/"] {
      guard let bytes = try archive?.entry(place + file) else { continue }
      return "data:application/octet-stream;base64," + Data(bytes.buffer).base64EncodedString()
    }
    // Exporters write a leading slash for the animation's own folder.
    return (([folder ?? "."].filter { !["", "."].contains($0) }) + name.pathSteps).joined(
      separator: "/")
  }

  /// The one that the manifest starts with, or else the first.
  private static func animation(in zip: ZipArchive, limits: Limits) throws(RenderError) -> FileBytes
  {
    let manifest = try zip.entry("manifest.json") ?? FileBytes("{}".utf8)
    defer { withExtendedLifetime(manifest) {} }
    let id = try JSON.parse(foreign: UnsafeRawBufferPointer(manifest.buffer), limits: limits) {
      ($0[exactly: "initial"]?[exactly: "animation"] ?? $0[exactly: "activeAnimationId"]
        ?? $0[exactly: "animations"]?.elements.first?[exactly: "id"])?.text
    }
    let all = zip.names.filter {
      ["animations", "a"].contains($0.directory) && $0.fileExtension == "json"
    }
    let chosen = all.first { $0.withoutExtension.pathSteps.last == id } ?? all.first
    guard let chosen, let bytes = try zip.entry(chosen) else {
      throw RenderError(
        .syntax, "unsupported format: it is a zip file, but holds no Lottie animation")
    }
    return bytes
  }
}
