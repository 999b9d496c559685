import Pixels
import ViewTree

/// Laid-out text as paths and images in the view's points, from back to front. Painting it needs no
/// font, so it is sharp at any scale.
package struct TextMarks: Sendable {
  /// A glyph that is a picture.
  package struct Emoji: Sendable {
    package let texture: Texture
    /// The same picture for large sizes.
    package let art: EmojiArt?
    /// Where the bitmap lies, in the coordinates that `place` leads from.
    package let frame: Rect
    /// The map to the view's points.
    package let place: Affine
    package let alpha: Double
  }

  /// What only copies of the same marks share.
  package final class Identity: Sendable {}

  /// The identity tells a frame that a label has not changed.
  package let identity = Identity()
  /// The background of the label, and then those of its runs.
  package internal(set) var backgrounds: [GlyphRun] = []
  /// The line around the letters, which lies under all of their fills.
  package internal(set) var stroke: Text.Stroke?
  /// The glyphs that are outlines, with their underlines.
  package internal(set) var runs: [GlyphRun] = []
  /// What fills the letters in place of their colours, and the box that it is laid over.
  package internal(set) var gradient: (style: Gradient, box: Rect)?
  package internal(set) var paintings: [(painting: Painting, extent: Rect, alpha: Double)] = []
  package internal(set) var emoji: [Emoji] = []
  /// The runs' images, which the marks leave for others to draw. `place` leads to the view.
  package internal(set) var attachments: [(source: String, frame: Rect, place: Affine)] = []
  package internal(set) var extent = Rect.zero
  /// Whether no glyph was left out for being out of sight.
  package internal(set) var isWhole = true
  /// Whether the view has no room for some of the text.
  package internal(set) var isTruncated = false
  /// What laying the text out had to warn about.
  package internal(set) var warnings: [String] = []

  /// The same as two marks, so that shadows can lie between them.
  package var layers: (backgrounds: TextMarks, letters: TextMarks) {
    var (back, front) = (self, self)
    (back.runs, back.paintings, back.emoji, front.backgrounds) = ([], [], [], [])
    return (back, front)
  }

  /// How far the stroke can reach from the outlines.
  package var strokeReach: Double { 0.75 * (stroke?.width ?? 0) }
}
