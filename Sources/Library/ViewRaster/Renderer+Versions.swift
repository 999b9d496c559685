import Codecs
import Typesetting

extension Renderer {
  /// The libraries and fonts that decide a picture's pixels and bytes, with their versions.
  package static var libraryVersions: [(name: String, version: String)] {
    imageLibraryVersions + textLibraryVersions
  }

  /// What to add to a failed golden, if some of the pinned fonts are not installed.
  package static var fontsNote: String? { missingFontsNote }

  /// Reads the lists of fonts now, and gives the files in them. Text then needs no other file.
  package static func loadFontFiles() -> [String] { Typesetter.loadFontFiles() }
}
