import Budgeting
import CText
import Glibc
import ViewTree

/// A Pango font map that sees only the given faces. One thread uses it at a time.
final class FontMap: @unchecked Sendable {
  let context: OpaquePointer?
  let map: OpaquePointer?
  private var fonts: [OpaquePointer: LoadedFont] = [:]
  private var sizedFonts: [SizedFont.Request: SizedFont] = [:]
  private var payer = 0
  /// Keeps the files of a scene's fonts open.
  private let owner: FontCatalog?

  /// No rule of the machine's applies. The language is fixed, or the locale would reorder the
  /// fallback fonts.
  private static let rules = """
    <alias binding="same"><family>emoji</family><accept><family>Noto Color Emoji</family></accept></alias>
    <match><edit name="lang" mode="assign_replace"><string>en</string></edit></match>
    <match target="font">
      <edit name="pixelsize" mode="assign_replace"><name target="pattern">pixelsize</name></edit>
    </match>
    """

  /// `own` are the scene's fonts, and `named` are those of the machine's that it asks for.
  init(own: FontCatalog? = nil, named: [FontFace] = [], moreRules: String = "") {
    owner = own
    var faces = FontCatalog.standard.faces.filter { own?.hides($0) != true }
    faces += (own?.faces ?? []) + named + SystemFace.faces
    let config = c.FcConfigCreate()
    defer { c.FcConfigDestroy(config) }
    _ = c.FcConfigParseAndLoadFromMemory(
      config, "<fontconfig>\(Self.rules)\(moreRules)</fontconfig>", 0)
    _ = c.FcConfigBuildFonts(config)
    for face in faces {
      c.FcPatternReference(face.pattern)
      _ = c.FcFontSetAdd(c.FcConfigGetFonts(config, FcSetSystem), face.pattern)
    }
    // Pango 1.50's FT2 map applies the machine's rules whatever configuration it is given. Its
    // Cairo map does not.
    map = c.pango_cairo_font_map_new_for_font_type(PANGO_FREETYPE_FONTS)
    c.pango_fc_font_map_set_config(map, config)
    context = c.pango_font_map_create_context(map)
    c.pango_context_set_round_glyph_positions(context, 0)
  }

  deinit {
    sizedFonts = [:]
    fonts = [:]
    c.g_object_unref(context)
    guard waitUntilReferences(atMost: 1) else { return }
    // Cached fonts point back at the map, so it would never be freed without this.
    c.pango_fc_font_map_shutdown(map)
    // Pango 1.50 never lets go of the configuration by itself.
    c.pango_fc_font_map_set_config(map, nil)
    c.g_object_unref(map)
  }

  /// Pango sorts fonts on threads of its own, which use the map's tables when they end, and hold a
  /// reference to it until then. If one never ends, losing the map is better than a crash.
  private func waitUntilReferences(atMost count: UInt32) -> Bool {
    let end = ContinuousClock.now + .seconds(10)
    while text_reference_count(map) > count {
      guard ContinuousClock.now < end else { return false }
      usleep(100)
    }
    return true
  }

  /// A budget pays once for each request, whether or not Pango has met it before.
  func font(for request: SizedFont.Request, budget: Budget) throws(RenderError) -> SizedFont {
    if payer != budget.id { sizedFonts = [:] }
    payer = budget.id
    if let known = sizedFonts[request] { return known }
    try budget.spend(2_500_000, on: .text)
    let font = SizedFont(request, in: self)
    sizedFonts[request] = font
    return font
  }

  /// The font that Pango matches to a description.
  func load(_ description: OpaquePointer?) -> LoadedFont? {
    // Each new description starts threads, which must not pile up.
    _ = waitUntilReferences(atMost: 8)
    guard let handle = c.pango_context_load_font(context, description) else { return nil }
    defer { c.g_object_unref(handle) }
    return font(handle)
  }

  func font(_ handle: OpaquePointer) -> LoadedFont {
    let font = fonts[handle] ?? LoadedFont(handle)
    fonts[handle] = font
    return font
  }

  var hasGrownLarge: Bool {
    fonts.count >= 200 || fonts.values.reduce(0, { $0 + $1.cachedBytes }) >= 32 << 20
  }
}
