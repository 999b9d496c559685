import Budgeting
import CText
import FileAccess
import ViewTree

/// A list of faces in a fixed order, found by name. It does not change once made.
final class FontCatalog: @unchecked Sendable {
  let faces: [FontFace]
  private let byFamily: [String: [FontFace]]
  /// Owns the patterns, but for the corrected ones.
  private let config: OpaquePointer?
  private let correctedPatterns: [OpaquePointer]
  /// The files, or the catalogs, that the faces come from.
  private let sources: [AnyObject]
  /// The styles of the variable fonts, which are read when a name is first looked for among them.
  private let instances = Locked<[(face: FontFace, instance: NamedInstance)]?>(nil)

  /// `usualPath` gives the path that a file is ordered by, or nil to leave it out.
  private init(
    _ config: OpaquePointer?, files: [FontFile] = [], usualPath: (String) -> String? = { $0 }
  ) {
    let set = c.FcConfigGetFonts(config, files.isEmpty ? FcSetSystem : FcSetApplication)?.pointee
    let patterns = UnsafeBufferPointer(start: set?.fonts, count: Int(set?.nfont ?? 0))
    var listed = patterns.compactMap { $0.map(FontFace.init) }
    if files.isEmpty {
      // The order settles ties in fallback, so it must not be that of a directory listing.
      let ranked = listed.compactMap { face in
        usualPath(face.path).map { (face: face, rank: ($0.contains("/NotoSans") ? "0" : "1") + $0) }
      }
      listed = ranked.sorted { $0.rank < $1.rank }.map(\.face)
    }
    let aliases = Dictionary(uniqueKeysWithValues: files.map { ($0.path, $0.alias) })
    let corrections = listed.map { face in
      (files.isEmpty ? nil : aliases[face.path] ?? nil).flatMap(face.pattern(as:))
        ?? face.correctedPattern(offersEmoji: !files.isEmpty)
    }
    faces = zip(listed, corrections).map { face, corrected in corrected.map(FontFace.init) ?? face }
    correctedPatterns = corrections.compactMap { $0 }
    byFamily = Self.byFamily(faces)
    self.config = config
    sources = files
  }

  private init(_ upper: FontCatalog, over lower: FontCatalog) {
    faces = upper.faces + lower.faces.filter { !upper.hides($0) }
    byFamily = Self.byFamily(faces)
    config = nil
    correctedPatterns = []
    sources = [upper, lower]
  }

  private static func byFamily(_ faces: [FontFace]) -> [String: [FontFace]] {
    var byFamily: [String: [FontFace]] = [:]
    for face in faces {
      for family in face.families { byFamily[family.foldedName, default: []].append(face) }
    }
    return byFamily
  }

  /// A scene's own fonts, of which there is one at least.
  convenience init(fonts: [NamedBytes], budget: Budget) throws(RenderError) {
    try self.init(
      files: fonts.map { name, bytes throws(RenderError) in
        try FontFile(name: name, bytes: bytes, budget: budget)
      })
  }

  convenience init(files: [FontFile]) throws(RenderError) {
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

  /// The fonts of some packages.
  convenience init(_ packages: [PinnedFonts]) {
    let folders = packages.map {
      "<dir>\($0.folder.replacing("&", with: "&amp;").replacing("<", with: "&lt;"))</dir>"
    }
    let caches =
      "<cachedir>/var/cache/fontconfig</cachedir><cachedir prefix='xdg'>fontconfig</cachedir>"
    let config = c.FcConfigCreate()
    _ = c.FcConfigParseAndLoadFromMemory(
      config, "<fontconfig>\(folders.joined())\(caches)</fontconfig>", 0)
    _ = c.FcConfigBuildFonts(config)
    self.init(config) { path in packages.lazy.compactMap { $0.systemPath(of: path) }.first }
  }

  deinit {
    for pattern in correctedPatterns { c.FcPatternDestroy(pattern) }
    if let config { c.FcConfigDestroy(config) }
  }

  /// These faces, and those of another catalog that they do not hide.
  func over(_ lower: FontCatalog?) -> FontCatalog {
    lower.map { FontCatalog(self, over: $0) } ?? self
  }

  func faces(of family: String) -> [FontFace] { byFamily[family.foldedName] ?? [] }

  func face(postScriptName name: String) -> FontFace? {
    let folded = name.foldedName
    return faces.first { $0.postScriptName?.foldedName == folded }
  }

  func instance(named name: String) -> (face: FontFace, instance: NamedInstance)? {
    let folded = name.foldedName
    let known = instances.withLock { known in
      known =
        known
        ?? faces.filter(\.isVariable).flatMap { face in
          NamedInstance.all(in: face).map { (face, $0) }
        }
      return known
    }
    return known?.first { $0.instance.names.contains(folded) }
  }

  /// A scene's font hides a standard one of the same family.
  func hides(_ standard: FontFace) -> Bool {
    let family = standard.families.first?.foldedName
    return byFamily[family ?? ""]?.contains { $0.families.first?.foldedName == family } ?? false
  }

  var families: [String] { Set(faces.compactMap(\.families.first)).sorted() }

  /// The stand-ins for the phone's other fonts. They are read only when a scene names one of those.
  static let twins = FontCatalog([.liberation, .texGyre, .typewriter])

  /// What every scene can name and fall back to.
  static let standard = FontCatalog([.inter, .noto, .cjk, .emoji, .rounded, .monospaced])

  /// Every font on the machine. It is read only when a scene names one that is not in the standard
  /// set.
  static let installed = FontCatalog(c.FcConfigReference(nil))
}
