import Budgeting
import CText
import FileAccess
import Glibc
import ViewTree

/// A list of faces in a fixed order, found by name. It does not change once made.
final class FontCatalog: @unchecked Sendable {
  let faces: [FontFace]
  private let byFamily: [String: [FontFace]]
  /// Owns the patterns, but for the corrected ones.
  private let config: OpaquePointer?
  private let correctedPatterns: [OpaquePointer]
  private let files: [FontFile]

  private init(
    _ config: OpaquePointer?, files: [FontFile] = [],
    keeping isKept: (_ path: String) -> Bool = { _ in true }
  ) {
    let set = c.FcConfigGetFonts(config, files.isEmpty ? FcSetSystem : FcSetApplication)?.pointee
    let patterns = UnsafeBufferPointer(start: set?.fonts, count: Int(set?.nfont ?? 0))
    var listed = patterns.compactMap { $0.map(FontFace.init) }
    if files.isEmpty {
      // The order settles ties in fallback, so it must not be that of a directory listing.
      let kept = listed.map { (face: $0, path: $0.path) }.filter { isKept($0.path) }
      let ranked = kept.map {
        (face: $0.face, rank: ($0.path.contains("/NotoSans") ? "0" : "1") + $0.path)
      }
      listed = ranked.sorted { $0.rank < $1.rank }.map(\.face)
    }
    let corrections = listed.map { $0.correctedPattern(offersEmoji: !files.isEmpty) }
    faces = zip(listed, corrections).map { face, corrected in corrected.map(FontFace.init) ?? face }
    correctedPatterns = corrections.compactMap { $0 }
    var byFamily: [String: [FontFace]] = [:]
    for face in faces {
      for family in face.families { byFamily[family.foldedName, default: []].append(face) }
    }
    self.byFamily = byFamily
    self.config = config
    self.files = files
  }

  /// A scene's own fonts, of which there is one at least.
  convenience init(fonts: [(name: String, bytes: FileBytes)], budget: Budget) throws(RenderError) {
    let files = try fonts.map { name, bytes throws(RenderError) in
      try FontFile(name: name, bytes: bytes, budget: budget)
    }
    let config = c.FcConfigCreate()
    func faceCount() -> Int32 { c.FcConfigGetFonts(config, FcSetApplication)?.pointee.nfont ?? 0 }
    for file in files {
      let before = faceCount()
      if c.FcConfigAppFontAddFile(config, file.path) != 0, faceCount() > before { continue }
      c.FcConfigDestroy(config)
      throw file.unreadable
    }
    self.init(config, files: files)
  }

  deinit {
    for pattern in correctedPatterns { c.FcPatternDestroy(pattern) }
    c.FcConfigDestroy(config)
  }

  func faces(of family: String) -> [FontFace] { byFamily[family.foldedName] ?? [] }

  func face(postScriptName name: String) -> FontFace? {
    let folded = name.foldedName
    return faces.first { $0.postScriptName?.foldedName == folded }
  }

  /// A scene's font hides a standard one of the same family.
  func hides(_ standard: FontFace) -> Bool {
    let family = standard.families.first?.foldedName
    return byFamily[family ?? ""]?.contains { $0.families.first?.foldedName == family } ?? false
  }

  var families: [String] { Set(faces.compactMap(\.families.first)).sorted() }

  /// Debian's fonts-inter, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji.
  ///
  /// Other Noto packages install into the same folders, and are told apart by their file names.
  static let standard: FontCatalog = {
    let folders = ["opentype/inter", "truetype/noto", "opentype/noto"].map {
      "<dir>/usr/share/fonts/\($0)</dir>"
    }
    let caches =
      "<cachedir>/var/cache/fontconfig</cachedir><cachedir prefix='xdg'>fontconfig</cachedir>"
    let config = c.FcConfigCreate()
    _ = c.FcConfigParseAndLoadFromMemory(
      config, "<fontconfig>\(folders.joined())\(caches)</fontconfig>", 0)
    _ = c.FcConfigBuildFonts(config)
    let wanted = [
      "Inter*.otf", "NotoColorEmoji.ttf", "Noto*-Regular.tt[fc]", "Noto*-Bold.tt[fc]",
      "Noto*-Italic.ttf",
      "Noto*-BoldItalic.ttf",
    ]
    return FontCatalog(config) { path in
      func matches(_ pattern: String) -> Bool { fnmatch("*/" + pattern, path, 0) == 0 }
      return wanted.contains(where: matches) && !matches("*UI-*") && !matches("*Mono-*")
    }
  }()

  /// Every font on the machine. It is read only when a scene names one that is not in the standard
  /// set.
  static let installed = FontCatalog(c.FcConfigReference(nil))
}
