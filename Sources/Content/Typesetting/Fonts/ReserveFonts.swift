import ViewTree

/// Faces that are used only where they are asked for by a name of ours. They are never a fallback
/// for a character that another font has, so they cannot change a scene that does not ask.
enum ReserveFonts {
  static let emoji = "ViewRaster Emoji"
  static let rounded = "ViewRaster Rounded"
  static let monospaced = "ViewRaster Mono"

  private static let sources = [
    (emoji, PinnedFonts.newestEmoji), (rounded, .rounded), (monospaced, .monospaced),
  ]
  private static let catalog = FontCatalog(sources.map(\.1))

  /// They live as long as the process.
  static let faces: [FontFace] = catalog.faces.compactMap { face in
    sources.first { $1.systemPath(of: face.path) != nil }.flatMap { face.reserved(as: $0.0) }
  }

  static func faces(of family: String) -> [FontFace] { faces.filter { $0.families == [family] } }
}
