import Budgeting
import FileAccess
import ViewTree

/// What Pango is asked for, for one of a scene's fonts.
struct FontChoice: Hashable {
  /// As a font file spells it. Pango would read a comma in a scene's own words as a list.
  var family: String
  var weight: Int
  var isItalic: Bool
  /// In per cent of the normal width.
  var width: Double = 100
  /// Whether the scene named the font on purpose, as its own or as one of the machine's.
  var isSpecial = false
  /// How it differs from what the scene asked for.
  var warning: String?
}

/// Finds the faces that a scene's fonts stand for, and keeps a font map that has them.
final class FontChooser {
  private(set) var map: FontMap
  /// Installed faces beyond the standard set that the scene has named.
  private(set) var named: [FontFace] = []
  private let own: FontCatalog?
  private var choices: [Font: FontChoice] = [:]

  static let defaultFamily = "Inter"
  private static let genericFamilies = [
    "system": defaultFamily, "systemui": defaultFamily, "sansserif": defaultFamily,
    "serif": "Noto Serif",
  ]

  init(fonts: [(name: String, bytes: FileBytes)], budget: Budget) throws(RenderError) {
    own = fonts.isEmpty ? nil : try FontCatalog(fonts: fonts, budget: budget)
    map = own == nil ? FontMap.borrow() : Self.privateMap(own: own, named: [])
  }

  deinit { if own == nil, named.isEmpty { map.giveBack() } }

  /// The end of a warning about fonts.
  var loadedFamilies: String {
    own.map {
      "; the scene's own fonts are " + $0.families.prefix(20).map(\.quoted).joined(separator: ", ")
    } ?? ""
  }

  func choice(for font: Font, budget: Budget) throws(RenderError) -> FontChoice {
    try budget.spend(500, on: .text)
    var unsized = font
    unsized.size = 1
    if let known = choices[unsized] { return known }
    // An unknown name is compared with every font's.
    try budget.spend(1_000_000, on: .text)
    let choice = choose(font)
    choices[unsized] = choice
    return choice
  }

  private func choose(_ font: Font) -> FontChoice {
    if let own, var choice = Self.choose(font, in: own) {
      choice.isSpecial = true
      let standard = FontCatalog.standard.faces(of: font.family).filter { !own.hides($0) }
      choice.warning = weightWarning(for: choice, among: own.faces(of: font.family) + standard)
      return choice
    }
    if let choice = Self.choose(font, in: .standard) { return choice }
    var choice = FontChoice(
      family: Self.defaultFamily, weight: font.weight, isItalic: font.isItalic)
    if let generic = Self.genericFamilies[font.family.foldedName] {
      choice.family = generic
    } else if let installed = Self.choose(font, in: .installed) {
      choice = installed
      choice.isSpecial = true
      add(FontCatalog.installed.faces(of: choice.family))
    } else {
      let nearest = font.family.nearest(in: (own?.families ?? []) + FontCatalog.standard.families)
      let guess = nearest.map { "; did you mean \($0.quoted)?" } ?? ""
      let substitute =
        "no font has the family \(font.family.quoted), so \(Self.defaultFamily) is used"
      choice.warning = substitute + loadedFamilies + guess
    }
    return choice
  }

  /// By its family, or else by the PostScript name of one face, which then settles the weight.
  private static func choose(_ font: Font, in catalog: FontCatalog) -> FontChoice? {
    let folded = font.family.foldedName
    if let family = catalog.faces(of: font.family).first?.families.first(where: {
      $0.foldedName == folded
    }) {
      return FontChoice(family: family, weight: font.weight, isItalic: font.isItalic)
    }
    guard let face = catalog.face(postScriptName: font.family), let family = face.families.first
    else { return nil }
    return FontChoice(
      family: family, weight: font.weight.clamped(to: face.weights),
      isItalic: face.isItalic || font.isItalic,
      width: face.width)
  }

  /// A name that holds a weight has said which face it wants.
  private func weightWarning(for font: FontChoice, among all: [FontFace]) -> String? {
    let sameSlant = all.filter { $0.isItalic == font.isItalic }
    let faces = sameSlant.isEmpty ? all : sameSlant
    let nearest = Set(faces.map { font.weight.clamped(to: $0.weights) }).sorted()
    // Faces state weights such as 250 or 275 for the named ones beside them.
    guard !nearest.isEmpty, nearest.allSatisfy({ abs($0 - font.weight) > 50 }) else { return nil }
    guard font.weight != 400 || WeightedName(font.family) == nil else { return nil }
    let weights = nearest.map(String.init).joined(separator: ", ")
    return
      "the font \(font.family.quoted) has no weight \(font.weight), so the nearest of \(weights) is used"
      + loadedFamilies
  }

  private func add(_ installed: [FontFace]) {
    let new = installed.filter { face in !named.contains { $0.pattern == face.pattern } }
    guard !new.isEmpty else { return }
    if own == nil, named.isEmpty { map.giveBack() }
    named += new
    map = Self.privateMap(own: own, named: named)
  }

  private static func privateMap(own: FontCatalog?, named: [FontFace]) -> FontMap {
    let standard = FontCatalog.standard.faces.filter { own?.hides($0) != true }
    return FontMap(faces: standard + (own?.faces ?? []) + named, owner: own)
  }
}
