import Budgeting
import FileAccess
import ViewTree

/// What Pango is asked for, for one of a scene's fonts.
struct FontChoice: Hashable {
  /// The family as a font file spells it. Pango would read a comma in a scene's own words as a
  /// list.
  var family: String
  var weight: Int
  var isItalic: Bool
  /// `width` is in per cent of the normal width.
  var width: Double = 100
  /// The values of a variable font's axes, by their tags.
  var axes: [String: Double] = [:]
  /// Whether the scene named the font on purpose, as its own or as one of the machine's.
  var isSpecial = false
  /// Whether it stands for one of the phone's fonts, whose lines have one height and whose
  /// punctuation forms no ligatures.
  var standsForSystem = false
  /// `systemFace` is set where it also has the phone's widths.
  var systemFace: SystemFace?
  /// `twin` is set where it stands for another of the phone's fonts, and has that one's lines.
  var twin: MetricTwin?
  /// Whether no font has the name that was asked for.
  var isSubstitute = false
  /// How it differs from what the scene asked for.
  var warning: String?
}

/// Finds the faces that a scene's fonts stand for, and keeps a font map that has them.
final class FontChooser {
  private(set) var map: FontMap
  /// Installed faces beyond the standard set that the scene has named.
  private(set) var named: [FontFace] = []
  private let own: FontCatalog?
  /// Whose map it is, while it is a shared one.
  private var lender: FontLibrary?
  private var choices: [Font: FontChoice] = [:]

  static let defaultFamily = "Inter"
  private static let standIns: [Font.Design: String] = [
    .serif: "Noto Serif", .rounded: "Quicksand", .monospaced: "JetBrains Mono",
  ]
  /// The sizes from which another face is chosen: the real font's display cut, and ours.
  private static let sizeClasses = [SystemFontFit.largeSize, 20, 1]

  init(fonts: [NamedBytes], library: FontLibrary, budget: Budget) throws(RenderError) {
    if fonts.isEmpty {
      own = library.catalog
      map = library.borrowMap()
      lender = library
    } else {
      own = try FontCatalog(fonts: fonts, budget: budget).over(library.catalog)
      map = FontMap(own: own)
    }
    // Without the standard Inter, any of its copies may be a fallback.
    guard own?.faces(of: Self.defaultFamily).isEmpty == false else { return }
    for face in SystemFace.all { try face.prepare() }
  }

  deinit { lender?.takeBack(map) }

  /// Whether the scene brings a colour font, which its emoji are then taken from.
  var hasOwnEmoji: Bool { own?.faces(of: "emoji").isEmpty == false }

  /// The end of a warning about fonts.
  var loadedFamilies: String {
    own.map {
      "; the scene's own fonts are " + $0.families.prefix(20).map(\.quoted).joined(separator: ", ")
    } ?? ""
  }

  func choice(for font: Font, budget: Budget) throws(RenderError) -> FontChoice {
    try budget.spend(500, on: .text)
    var kind = font
    kind.size = Self.sizeClasses.first { font.size >= $0 } ?? 1
    kind.features = [:]
    // Where the font has no such axis, the nearest face serves.
    if let weight = font.variations["wght"] {
      kind.weight.rawValue = Int(saturating: weight).clamped(to: 1...1000)
    }
    if let known = choices[kind] { return known }
    // An unknown name is compared with every font's.
    try budget.spend(1_000_000, on: .text)
    var choice = choose(kind)
    choice.axes.merge(font.variations) { $1 }
    try choice.systemFace?.prepare()
    choices[kind] = choice
    return choice
  }

  private func choose(_ font: Font) -> FontChoice {
    if let choice = ownChoice(for: font) ?? Self.choose(font, in: .standard) { return choice }
    if let system = SystemName(of: font) { return standIn(for: system, font) }
    var choice = FontChoice(family: Self.defaultFamily, like: font)
    if font.family.foldedName == "serif", let family = Self.standIns[.serif] {
      choice.family = family
    } else if let twin = MetricTwin.choice(for: font),
      !FontCatalog.twins.faces(of: twin.family).isEmpty
    {
      choice = twin
      add(FontCatalog.twins.faces(of: twin.family))
    } else if let installed = Self.choose(font, in: .installed) {
      choice = installed
      choice.isSpecial = true
      add(FontCatalog.installed.faces(of: choice.family))
    } else {
      let nearest = font.family.nearest(in: (own?.families ?? []) + FontCatalog.standard.families)
      let guess = nearest.map { "; did you mean \($0.quoted)?" } ?? ""
      let substitute =
        "no font has the family \(font.family.quoted), so \(Self.defaultFamily) is used"
      choice.isSubstitute = true
      choice.warning = substitute + loadedFamilies + guess
    }
    return choice
  }

  private func ownChoice(for font: Font) -> FontChoice? {
    guard let own, var choice = Self.choose(font, in: own) else { return nil }
    choice.isSpecial = true
    let standard = FontCatalog.standard.faces(of: font.family).filter { !own.hides($0) }
    choice.warning = weightWarning(for: choice, among: own.faces(of: font.family) + standard)
    return choice
  }

  /// The real font if the scene brings it, and otherwise the nearest open one.
  private func standIn(for system: SystemName, _ font: Font) -> FontChoice {
    let real = system.realFamilies(isLarge: font.size >= 20).lazy.compactMap { [self] family in
      ownChoice(for: Font(family: family, weight: system.weight, isItalic: system.isItalic))
    }
    if let choice = real.first { return choice }
    var choice = FontChoice(
      family: Self.defaultFamily, weight: system.weight.rawValue, isItalic: system.isItalic,
      standsForSystem: true)
    guard let family = Self.standIns[system.design] else {
      choice.systemFace = .nearest(
        weight: choice.weight, isItalic: choice.isItalic, size: font.size)
      choice.family = choice.systemFace?.family ?? choice.family
      return choice
    }
    choice.family = family
    // Quicksand is a step lighter than its names say.
    if system.design == .rounded { choice.weight += 100 }
    if system.design == .rounded, system.weight.rawValue > 750 {
      choice.warning =
        "the rounded design has no weight above bold, so that is used; for a heavier one, add a font such as Nunito"
    }
    if FontCatalog.standard.faces(of: family).isEmpty {
      choice.warning = "the font of the \(system.design) design is not installed, so Inter is used"
    }
    return choice
  }

  /// Finds a font by its family, or else by the PostScript name of one face or of one instance
  /// of a variable font, which settles the weight.
  private static func choose(_ font: Font, in catalog: FontCatalog) -> FontChoice? {
    let folded = font.family.foldedName
    let names = catalog.faces(of: font.family).first?.families ?? []
    if let family = names.first(where: { $0.foldedName == folded }) {
      return FontChoice(family: family, like: font)
    }
    if let (face, instance) = catalog.instance(named: font.family), let family = face.families.first
    {
      let weight = instance.axes["wght"].map(Int.init(saturating:)) ?? face.weights.lowerBound
      return FontChoice(
        family: family, weight: weight, isItalic: face.isItalic || font.isItalic,
        width: instance.axes["wdth"] ?? face.width, axes: instance.axes)
    }
    guard let face = catalog.face(postScriptName: font.family), let family = face.families.first
    else { return nil }
    return FontChoice(
      family: family, weight: font.weight.rawValue.clamped(to: face.weights),
      isItalic: face.isItalic || font.isItalic, width: face.width)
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
    let lack = "the font \(font.family.quoted) has no weight \(font.weight)"
    return "\(lack), so the nearest of \(weights) is used" + loadedFamilies
  }

  private func add(_ installed: [FontFace]) {
    let new = installed.filter { face in !named.contains { $0.pattern == face.pattern } }
    guard !new.isEmpty else { return }
    lender.take()?.takeBack(map)
    named += new
    map = FontMap(own: own, named: named)
  }
}

extension FontChoice {
  fileprivate init(family: String, like font: Font) {
    self.init(family: family, weight: font.weight.rawValue, isItalic: font.isItalic)
  }
}
