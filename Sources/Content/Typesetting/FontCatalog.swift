import CText
import FileAccess
import Glibc
import ViewTree

/// One face as Fontconfig describes it.
struct FontFace: @unchecked Sendable {
  let pattern: OpaquePointer

  var families: [String] { strings(FC_FAMILY) }
  var path: String { strings(FC_FILE).first ?? "" }

  var version: String {
    var fixed: Int32 = 0
    _ = c.FcPatternGetInteger(pattern, FC_FONTVERSION, 0, &fixed)
    return (Double(fixed) / 65_536).rounded(places: 3).description
  }

  private func strings(_ property: String) -> [String] {
    var values: [String] = []
    var value: UnsafeMutablePointer<FcChar8>?
    while c.FcPatternGetString(pattern, property, Int32(values.count), &value) == FcResultMatch,
      let value
    {
      values.append(String(cString: value))
    }
    return values
  }
}

/// A list of faces in a fixed order, found by family. It does not change once made.
final class FontCatalog: @unchecked Sendable {
  let faces: [FontFace]
  private let byFamily: [String: [FontFace]]
  /// Owns the patterns.
  private let config: OpaquePointer?
  private let descriptors: [Int32]

  private init(
    _ config: OpaquePointer?, set: FcSetName, descriptors: [Int32] = [],
    keeping: (String) -> Bool = { _ in true }
  ) {
    let fonts = c.FcConfigGetFonts(config, set)?.pointee
    let listed = UnsafeBufferPointer(start: fonts?.fonts, count: Int(fonts?.nfont ?? 0)).compactMap
    {
      $0.map(FontFace.init)
    }
    // The order settles ties in fallback, so it must not be that of a directory listing.
    func rank(_ path: String) -> String {
      set == FcSetApplication ? "" : (path.contains("/NotoSans") ? "0" : "1") + path
    }
    faces = listed.map { (face: $0, path: $0.path) }.filter { keeping($0.path) }.map {
      (face: $0.face, rank: rank($0.path))
    }
    .sorted { $0.rank < $1.rank }.map(\.face)
    byFamily = Dictionary(
      grouping: faces.flatMap { face in face.families.map { ($0.foldedName, face) } }, by: \.0
    )
    .mapValues { $0.map(\.1) }
    self.config = config
    self.descriptors = descriptors
  }

  /// A scene's own fonts. Fontconfig opens fonts by path, so each is given one, in memory.
  convenience init(files: [(name: String, bytes: FileBytes)]) throws(RenderError) {
    let config = c.FcConfigCreate()
    var descriptors: [Int32] = []
    var unreadable: String?
    for (name, bytes) in files where unreadable == nil {
      let descriptor = text_memory_file()
      let count = c.FcConfigGetFonts(config, FcSetApplication)?.pointee.nfont ?? 0
      descriptors.append(descriptor)
      let isOpenType = ["\0\u{1}\0\0", "OTTO", "true", "ttcf"].contains {
        bytes.buffer.starts(with: $0.utf8)
      }
      let isAdded =
        isOpenType
        && write(descriptor, bytes.buffer.baseAddress, bytes.buffer.count) == bytes.buffer.count
        && c.FcConfigAppFontAddFile(config, "/proc/self/fd/\(descriptor)") != 0
      if !isAdded || c.FcConfigGetFonts(config, FcSetApplication)?.pointee.nfont == count {
        unreadable = name
      }
    }
    self.init(config, set: FcSetApplication, descriptors: descriptors)
    if let unreadable {
      throw RenderError(
        .asset, "cannot read the font \(unreadable): expected a whole TrueType or OpenType file")
    }
  }

  deinit {
    c.FcConfigDestroy(config)
    for descriptor in descriptors { close(descriptor) }
  }

  func faces(of family: String) -> [FontFace] { byFamily[family.foldedName] ?? [] }

  var families: [String] { Set(faces.compactMap(\.families.first)).sorted() }

  /// Debian's fonts-inter, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji.
  ///
  /// Other Noto packages install into the same folders, and are told apart by their file names.
  static let standard: FontCatalog = {
    let folders = ["opentype/inter", "truetype/noto", "opentype/noto"].map {
      "<dir>/usr/share/fonts/\($0)</dir>"
    }
    .joined()
    let caches =
      "<cachedir>/var/cache/fontconfig</cachedir><cachedir prefix='xdg'>fontconfig</cachedir>"
    let config = c.FcConfigCreate()
    _ = c.FcConfigParseAndLoadFromMemory(config, "<fontconfig>\(folders)\(caches)</fontconfig>", 0)
    _ = c.FcConfigBuildFonts(config)
    return FontCatalog(config, set: FcSetSystem) { path in
      func matches(_ patterns: String...) -> Bool {
        patterns.contains { fnmatch("*/" + $0, path, 0) == 0 }
      }
      return matches(
        "Inter*.otf", "NotoColorEmoji.ttf", "Noto*-Regular.tt[fc]", "Noto*-Bold.tt[fc]",
        "Noto*-Italic.ttf",
        "Noto*-BoldItalic.ttf")
        && !matches("*UI-*", "*Mono-*")
    }
  }()

  /// Every font on the machine. It is read only when a scene names a family that is not in the
  /// standard set.
  static let installed = FontCatalog(c.FcInitLoadConfigAndFonts(), set: FcSetSystem)
}
