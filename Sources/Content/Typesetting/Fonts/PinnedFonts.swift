import FileAccess
import Glibc
import ViewTree

/// One package of fonts. The build pins an exact version of it in the data folder, so that pictures
/// do not depend on the distribution.
struct PinnedFonts: Sendable {
  /// The name of the package's folder, as Support/fonts.txt has it.
  let name: String
  /// Where Debian's own version lies, which stands in if the pinned one is missing.
  let systemFolder: String
  /// The files that are used.
  private let patterns: [String]
  /// `pinnedFolder` is nil if it is not installed.
  let pinnedFolder: String?

  static let inter = PinnedFonts(name: "inter", in: "opentype/inter", "Inter*.otf")
  /// Other Noto packages install into the same folders, and are told apart by their file names.
  static let noto = PinnedFonts(
    name: "noto", in: "truetype/noto", "Noto*-Regular.ttf", "Noto*-Bold.ttf", "Noto*-Italic.ttf",
    "Noto*-BoldItalic.ttf")
  static let cjk = PinnedFonts(
    name: "noto-cjk", in: "opentype/noto", "Noto*-Regular.ttc", "Noto*-Bold.ttc")
  static let emoji = PinnedFonts(name: "emoji-17", in: "truetype/noto", "NotoColorEmoji.ttf")
  static let emojiArt = PinnedFonts(name: "emoji-17-svg", in: "none")
  static let rounded = PinnedFonts(name: "quicksand", in: "truetype/quicksand", "*.ttf")
  static let monospaced = PinnedFonts(
    name: "jetbrains-mono", in: "truetype/jetbrains-mono", "*.ttf")
  /// Debian's other styles of it all claim to be the regular one.
  static let typewriter = PinnedFonts(
    name: "courier-prime", in: "opentype/courier-prime", "Courier Prime.otf")

  static let liberation = PinnedFonts(
    name: "liberation", in: "truetype/liberation2", "Liberation*.ttf")
  static let texGyre = PinnedFonts(
    name: "tex-gyre", in: "../texmf/fonts/opentype/public/tex-gyre", "texgyre*.otf")
  static let icons = PinnedFonts(name: "bootstrap-icons", in: "../bootstrap-icons/svg")

  static let all = [
    inter, noto, cjk, emoji, emojiArt, rounded, monospaced, typewriter, liberation, texGyre, icons,
  ]

  var folder: String { pinnedFolder ?? systemFolder }

  private init(name: String, in systemFolder: String, _ patterns: String...) {
    self.name = name
    self.systemFolder = ("/usr/share/fonts/" + systemFolder).withoutDots
    self.patterns = patterns
    pinnedFolder = Self.dataFolder.flatMap { "\($0)/\(name)".realPath }
  }

  /// Where a file would lie in Debian, if it is one of these fonts.
  func systemPath(of path: String) -> String? {
    guard path.directory == folder else { return nil }
    func matches(_ pattern: String) -> Bool { fnmatch("*/" + pattern, path, 0) == 0 }
    let isUsed =
      patterns.contains(where: matches) && !matches("Noto*UI-*") && !matches("Noto*Mono-*")
    return isUsed ? systemFolder + path.dropFirst(folder.count) : nil
  }

  /// `VIEWRASTER_DATA`, or else the first that there is: beside the program, or where `make
  /// packages` or the .deb put it.
  private static let dataFolder: String? = {
    if let chosen = environment("VIEWRASTER_DATA") { return chosen + "/fonts" }
    let prefixes = ["/proc/self/exe".realPath?.directory.directory, "/usr/local", "/usr"]
    return prefixes.lazy.compactMap { $0.flatMap { "\($0)/share/viewraster/fonts".realPath } }.first
  }()
}

/// The file of one of the Bootstrap Icons.
package func iconPath(named name: String) -> String { "\(PinnedFonts.icons.folder)/\(name).svg" }

/// What to tell someone whose picture differs, if some pinned fonts are not installed.
package var missingFontsNote: String? {
  let missing = PinnedFonts.all.filter { $0.pinnedFolder == nil }.map(\.name)
  guard !missing.isEmpty else { return nil }
  return "the pinned fonts \(missing.joined(separator: ", ")) are not installed, so the "
    + "distribution's stand in for them; run \"make packages\""
}
