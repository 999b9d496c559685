import Codecs
import Typesetting

extension Renderer {
  /// The libraries and fonts that decide a picture's pixels and bytes, with their versions.
  package static var libraryVersions: [(name: String, version: String)] {
    imageLibraryVersions + textLibraryVersions
  }
}
