import FileAccess
import ViewTree

/// Gives a scene the bytes of the images and fonts that it names. `data:` URIs never reach a
/// provider.
///
///     struct Bucket: AssetProvider {
///       func asset(for request: AssetRequest) throws -> Asset {
///         Asset(bytes: try download(request.name))
///       }
///     }
public protocol AssetProvider: Sendable {
  /// Loads one asset. Whatever it throws is reported with the asset's name and place.
  func asset(for request: AssetRequest) throws -> Asset
}

/// What a provider is asked for.
public struct AssetRequest: Sendable {
  /// The image or the font, as the scene names it. A stranger's scene may name anything.
  public let name: String
  /// The folder that the scene was read from, if it is known.
  public let sceneDirectory: String?
  /// The most bytes that the render could take.
  public let byteLimit: Int
  /// When the render's time is up. A provider that waits should give up by then.
  public let deadline: ContinuousClock.Instant?
  /// The files that ffmpeg is to read, which are left open and not read here.
  var leftOpen: Streamed?
  /// Whether the scene was read from a file, and so is its user's own.
  var isFromSceneFile = false

  enum Streamed { case videos, anyFile }
}

/// The content of an image or a font file.
public struct Asset: Sendable {
  /// What tells one content from all others.
  enum Identity: Hashable {
    case file(OpenFile.Identity)
    case version(Verbatim)
    case download(Int)
  }

  /// The content, or only the start of a file that is left open.
  let bytes: FileBytes
  var file: Descriptor?
  /// Without an identity, nothing that is made from the asset is kept for another render.
  var identity: Identity?

  /// Makes an asset.
  ///
  /// - Parameters:
  ///   - bytes: The content of the file.
  ///   - version: A text that no other content has, such as a hash, or a URL with its ETag. With
  ///     it, a renderer keeps the decoded image for later renders.
  public init(bytes: some Collection<UInt8>, version: String? = nil) {
    self.init(FileBytes(bytes), identity: version.map { .version($0.verbatim) })
  }

  init(_ bytes: FileBytes, identity: Identity? = nil) {
    self.bytes = bytes
    self.identity = identity
  }
}
