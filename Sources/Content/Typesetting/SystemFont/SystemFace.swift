import CSystem
import CText
import FileAccess
import Glibc
import ViewTree
import WorkerThreads

/// A face of Inter whose characters advance as San Francisco's do.
///
/// It is a copy of Inter's file in memory with other advances, so Pango wraps, cuts and justifies
/// by the right widths. The copy is written when the face is first used. Lengths are in ems.
final class SystemFace: @unchecked Sendable {
  let family: String
  private let original: FontFace
  private let weight: Double
  private let isLarge: Bool
  private let descriptor = system_open_memory()
  /// Each glyph's advance, once the copy is written.
  private let advances = Locked<[UInt32: (original: Double, added: Double)]?>(nil)

  static let ascent = 1950.0 / 2048
  static let descent = 494.0 / 2048
  static let capHeight = 1443.0 / 2048
  static let xHeight = 1078.0 / 2048
  /// San Francisco's capitals, against Inter's.
  private static let heightRatio = capHeight / (2048.0 / 2816)

  private init(_ original: FontFace, isLarge: Bool) {
    self.original = original
    self.isLarge = isLarge
    weight = Double(Self.nominalWeight(of: original))
    family = "ViewRaster System \(Int(weight)) \(original.isItalic) \(isLarge)"
  }

  static let all: [SystemFace] = FontCatalog.standard.faces(of: "Inter").flatMap { face in
    [SystemFace(face, isLarge: false), SystemFace(face, isLarge: true)]
  }

  /// What a font map is given.
  static let faces = all.compactMap {
    $0.original.reserved(as: $0.family, path: "/proc/self/fd/\($0.descriptor)")
  }

  static func nearest(weight: Int, isItalic: Bool, size: Double) -> SystemFace? {
    let isLarge = size >= SystemFontFit.largeSize
    let alike = all.filter { $0.isLarge == isLarge && $0.original.isItalic == isItalic }
    return alike.min { abs($0.weight - Double(weight)) < abs($1.weight - Double(weight)) }
  }

  /// What follows each character at a size in points.
  func tracking(atSize size: Double) -> Double {
    SystemFontFit.tracking[size] / 1000 + widening(atSize: size)
  }

  /// The part of the tracking that stands for wider or narrower letters.
  private func widening(atSize size: Double) -> Double {
    let display = SystemFontFit.displayBlend[size] * SystemFontFit.displaySpacing[weight]
    return (SystemFontFit.textSpacing[weight] + display) / 1000
  }

  /// Fits outlines to their new advances. A letter takes most of the change in its own width, so
  /// that the gaps between letters stay even. `em` is the unit of the outlines.
  func fitting(atSize size: Double, em: Double) -> (UInt32) -> Affine {
    let advances = advances.withLock { $0 } ?? [:]
    let widening = widening(atSize: size)
    return { glyph in
      let (original, added) = advances[glyph] ?? (0.55, 0)
      // A narrow letter is mostly stem, which must keep its weight.
      let ratio = (1 + 0.75 * (added + widening) / max(original, 0.55)).clamped(to: 0.88...1.08)
      let shift = (original + added - ratio * original) / 2
      return Affine(a: ratio, d: Self.heightRatio, tx: shift * em)
    }
  }

  /// Writes the copy, unless that has been done.
  func prepare() throws(RenderError) {
    try advances.withLock { advances throws(RenderError) in
      guard advances == nil else { return }
      guard let file = try OpenFile(original.path).read(limit: .max / 8),
        let tables = try? FontTables(file), let metrics = tables["hmtx"],
        let em = tables.number(in: "head", at: 18).map(Double.init)
      else { throw RenderError(.system, "cannot read \(original.path)") }
      var bytes = Array(file.buffer)
      var changed: [UInt32: (original: Double, added: Double)] = [:]
      let count = tables.number(in: "hhea", at: 34) ?? 0
      for (glyph, added) in corrections(of: file) where glyph < count {
        guard let old = tables.number(in: "hmtx", at: 4 * Int(glyph)) else { continue }
        let start = metrics.range.lowerBound + 4 * Int(glyph)
        let new = old + Int((added * em).rounded())
        bytes.replaceSubrange(start..<start + 2, with: new.bigEndianBytes(2))
        changed[glyph] = (Double(old) / em, added)
      }
      try Output.write(bytes, toDescriptor: descriptor)
      advances = changed
    }
  }

  /// A letter with an accent moves with its base.
  private func corrections(of file: FileBytes) -> [UInt32: Double] {
    let blob = file.buffer.withMemoryRebound(to: CChar.self) {
      c.hb_blob_create($0.baseAddress, UInt32($0.count), HB_MEMORY_MODE_READONLY, nil, nil)
    }
    let face = c.hb_face_create(blob, 0)
    let font = c.hb_font_create(face)
    defer {
      c.hb_font_destroy(font)
      c.hb_face_destroy(face)
      withExtendedLifetime(file) { c.hb_blob_destroy(blob) }
    }
    var corrections: [UInt32: Double] = [:]
    let fitted = Array(0x20..<0x7F) + SystemFontFit.signs.unicodeScalars.map(\.value)
    for code in [0xA0..<0x250, 0x1E00..<0x1F00].joined().map(UInt32.init) + fitted {
      var base = code == 0xA0 ? 0x20 : code
      var mark: UInt32 = 0
      var glyph: UInt32 = 0
      while c.hb_unicode_decompose(c.hb_unicode_funcs_get_default(), base, &base, &mark) != 0 {}
      guard let index = fitted.firstIndex(of: base),
        c.hb_font_get_nominal_glyph(font, code, &glyph) != 0
      else { continue }
      let bolder = SystemFontFit.boldness[index] * (weight - 400) / 300
      let larger = isLarge ? SystemFontFit.large[index] : 0
      corrections[glyph] = (SystemFontFit.own[index] + bolder + larger) / 1000
    }
    return corrections
  }

  /// Inter's two thinnest faces state the same weight.
  private static func nominalWeight(of face: FontFace) -> Int {
    let style = (face.postScriptName ?? "").replacing("Italic", with: "").replacing("-", with: " ")
    return WeightedName(style)?.weight ?? 400
  }
}

extension SystemFace: Hashable {
  static func == (a: SystemFace, b: SystemFace) -> Bool { a === b }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
