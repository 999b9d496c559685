import Budgeting
import FileAccess
import ViewTree

/// Measures and lays out the text of one render context. It is made for the first text, so a scene
/// with none loads no font.
package final class Typesetter {
  private let fonts: FontChooser
  private let grid: PixelGrid

  /// `fonts` are the scene's own, with what messages call them.
  package init(fonts: [NamedBytes], library: FontLibrary, grid: PixelGrid, budget: Budget)
    throws(RenderError)
  {
    try requireTextLibraries()
    guard !FontCatalog.standard.faces(of: FontChooser.defaultFamily).isEmpty else {
      let packages = "fonts-inter, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji"
      throw RenderError(.system, "text needs the pinned fonts, or those of " + packages)
    }
    self.fonts = try FontChooser(fonts: fonts, library: library, budget: budget)
    self.grid = grid
  }

  /// Reads the lists of fonts now, and gives the files and folders that text may need.
  package static func loadFontFiles() -> [String] {
    guard (try? requireTextLibraries()) != nil else { return [] }
    let faces = FontCatalog.standard.faces + FontCatalog.installed.faces
    return Array(Set(faces.map(\.path))) + PinnedFonts.all.compactMap(\.pinnedFolder)
  }

  /// Whether a text has named a font of the machine's, which all later text may then fall back to.
  package var hasAddedInstalledFonts: Bool { !fonts.named.isEmpty }

  /// The room that text takes with its insets, wrapped at a width if there is one.
  package func measure(_ text: Text, width: Double?, budget: Budget) throws(RenderError)
    -> TextMetrics
  {
    guard text.path == nil else {
      let box = try place(text, in: .zero, budget: budget).placed.box
      let size = Size(width: max(0, box.maxX), height: max(0, box.maxY))
      return TextMetrics(size: size, firstBaseline: 0, lastBaseline: size.height)
    }
    let shaper = try Shaper(text, fonts: fonts, grid: grid, budget: budget)
    let scale = 1 / shaper.unitsPerPoint
    let insets = text.insets
    let room = width.map { max(0, $0 - insets.left - insets.right) }
    let block = try LineBreaker(text, shaper: shaper).block(width: room.map { $0 / scale })
    let size = Size(
      width: max(0, min(block.width * scale, room ?? .infinity) + insets.left + insets.right),
      height: max(0, block.height * scale + insets.top + insets.bottom))
    return TextMetrics(
      size: size, firstBaseline: insets.top + (block.lines.first?.baseline ?? 0) * scale,
      lastBaseline: insets.top + (block.lines.last?.baseline ?? 0) * scale)
  }

  package func metrics(of font: Font, budget: Budget) throws(RenderError) -> FontMetrics {
    FontMetrics(
      of: font, in: try Shaper(Text("x", font: font), fonts: fonts, grid: grid, budget: budget))
  }

  /// The lines that a box shows, and whether they leave some of the text out.
  package func lines(of text: Text, in size: Size, budget: Budget) throws(RenderError) -> (
    lines: [Text.Line], isTruncated: Bool
  ) {
    let placed = try place(text, in: size, budget: budget).placed
    return (placed.report, !placed.isWhole)
  }

  /// Glyphs far outside `visible` are left out.
  package func layOut(
    _ text: Text, in size: Size, visible: Rect, budget: Budget
  ) throws(RenderError) -> TextMarks {
    let (placed, shaper) = try place(text, in: size, budget: budget)
    let maker = try MarkMaker(placed, of: text, shaper: shaper, visible: visible)
    var marks = maker.marks
    marks.isTruncated = !placed.isWhole
    marks.warnings += Set(shaper.styles.flatMap(\.font.warnings)).sorted().prefix(20)
    marks.warnings += warningsAboutGlyphs(of: maker) + placed.warnings
    return marks
  }

  private func place(_ text: Text, in size: Size, budget: Budget) throws(RenderError) -> (
    placed: PlacedText, shaper: Shaper
  ) {
    let shaper = try Shaper(text, fonts: fonts, grid: grid, budget: budget)
    return (try PlacedText(text, in: size, shaper: shaper), shaper)
  }

  private func warningsAboutGlyphs(of maker: MarkMaker) -> [String] {
    let undrawn = maker.glyphFaults.sorted().map {
      "a glyph cannot be drawn, because \($0)" + fonts.loadedFamilies
    }
    let missing = maker.missingCharacters.sorted()
    guard !missing.isEmpty else { return undrawn }
    let names = missing.prefix(8).map { scalar in
      let digits = String(scalar.value, radix: 16, uppercase: true)
      let padding = String(repeating: "0", count: max(0, 4 - digits.count))
      return "U+\(padding)\(digits) \(String(scalar).quoted)"
    }
    let list = names.joined(separator: ", ") + (missing.count > 8 ? " and others" : "")
    return undrawn + ["no font has a glyph for " + list + fonts.loadedFamilies]
  }
}
