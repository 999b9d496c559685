import Budgeting
import Typesetting
import ViewTree

/// The fonts and the shaped text of one render context. No font is loaded until a scene has text.
package final class TextStore {
  private struct Question: Hashable {
    let text: Text
    let width: Double?
    let height: Double?

    func hash(into hasher: inout Hasher) {
      for run in text.runs { hasher.combine(run.text) }
      hasher.combine(text.font)
      hasher.combine(text.color)
      hasher.combine(width)
      hasher.combine(height)
    }
  }

  private let fontNames: [String]
  private let library: FontLibrary
  private let loader: AssetLoader
  private let grid: PixelGrid
  private let remembers: Bool
  private var fonts: [AssetLoader.Loaded] = []
  private var typesetter: Typesetter?
  private var metrics = GenerationalCache<Question, TextMetrics>()
  private var marks = GenerationalCache<Question, TextMarks>()

  /// `fonts` are the scene's own. With `remembers`, text is kept for the next render.
  package init(
    fonts: [String], library: FontLibrary, grid: PixelGrid, loader: AssetLoader, remembers: Bool
  ) {
    self.library = library
    fontNames = fonts
    self.grid = grid
    self.loader = loader
    self.remembers = remembers
  }

  /// Whether a render has changed the fonts, so that another scene's text would fall back
  /// differently.
  package var isSpoiled: Bool { typesetter?.hasAddedInstalledFonts ?? false }

  /// Lets go of the text that the render did not use.
  package func sweep() {
    metrics.sweep()
    marks.sweep()
  }

  /// The room that text takes, wrapped at a width if there is one.
  package func measure(_ text: Text, width: Double?, budget: Budget) throws(RenderError)
    -> TextMetrics
  {
    let question = Question(text: text, width: width, height: nil)
    if remembers, let known = metrics.use(question) { return known }
    let answer = try typesetter(budget: budget).measure(text, width: width, budget: budget)
    if remembers { metrics.keep(answer, for: question) }
    return answer
  }

  /// Lays text out in a box. Glyphs far outside `visible` are left out.
  package func marks(
    of text: Text, in size: Size, visible: Rect, budget: Budget
  ) throws(RenderError) -> TextMarks {
    let question = Question(text: text, width: size.width, height: size.height)
    if remembers, let known = marks.use(question), visible.contains(known.extent) { return known }
    let answer = try typesetter(budget: budget).layOut(
      text, in: size, visible: visible, budget: budget)
    if remembers, answer.isWhole { marks.keep(answer, for: question) }
    return answer
  }

  /// The lines that a box shows, and whether they leave some of the text out.
  package func lines(of text: Text, in size: Size, budget: Budget) throws(RenderError) -> (
    lines: [Text.Line], isTruncated: Bool
  ) {
    try typesetter(budget: budget).lines(of: text, in: size, budget: budget)
  }

  private func typesetter(budget: Budget) throws(RenderError) -> Typesetter {
    if let typesetter { return typesetter }
    fonts = try fontNames.map { name throws(RenderError) in
      try reading("font", name) { try loader.load(name, budget: budget) }
    }
    let named = zip(fontNames, fonts).map { ($0.assetName, $1.asset.bytes) }
    let made = try Typesetter(fonts: named, library: library, grid: grid, budget: budget)
    typesetter = made
    return made
  }
}
