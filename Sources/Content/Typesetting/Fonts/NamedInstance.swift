import CText
import ViewTree

/// One style of a variable font, as its `fvar` table lists it.
struct NamedInstance {
  /// The folded names that it answers to.
  let names: [String]
  /// The value of each axis, by its tag.
  let axes: [String: Double]

  /// Far more than any real font has.
  private static let mostInstances: UInt32 = 2000, mostAxes: UInt32 = 64

  /// Fontconfig gives all instances the PostScript name of their file, so HarfBuzz is asked.
  static func all(in font: FontFace) -> [NamedInstance] {
    let blob = c.hb_blob_create_from_file(font.path)
    let face = c.hb_face_create(blob, UInt32(font.index))
    defer {
      c.hb_face_destroy(face)
      c.hb_blob_destroy(blob)
    }
    func name(_ id: hb_ot_name_id_t) -> String? {
      var bytes = [CChar](repeating: 0, count: 128)
      var count = UInt32(bytes.count)
      _ = c.hb_ot_name_get_utf8(face, id, nil, &count, &bytes)
      return count == 0 ? nil : String(validating: bytes[..<Int(count)], as: UTF8.self)
    }
    var axes = [hb_ot_var_axis_info_t](repeating: .init(), count: Int(mostAxes))
    var axisCount = mostAxes
    _ = c.hb_ot_var_get_axis_infos(face, 0, &axisCount, &axes)
    let tags = axes[..<Int(axisCount)].map {
      String(decoding: Int($0.tag).bigEndianBytes(4), as: UTF8.self)
    }
    // Where the font has no name for it, an instance's is its style after the font's prefix for
    // variations, its family or, on iOS, its own PostScript name.
    let prefixes = [25, 16, 1, 6].compactMap(name)

    return (0..<min(c.hb_ot_var_get_named_instance_count(face), mostInstances)).map { index in
      var values = [Float](repeating: 0, count: Int(mostAxes))
      var count = mostAxes
      _ = c.hb_ot_var_named_instance_get_design_coords(face, index, &count, &values)
      let own = name(c.hb_ot_var_named_instance_get_postscript_name_id(face, index))
      let style = name(c.hb_ot_var_named_instance_get_subfamily_name_id(face, index))
      let names = [own] + prefixes.map { prefix in style.map { prefix + $0 } }
      return NamedInstance(
        names: names.compactMap { $0?.foldedName },
        axes: Dictionary(zip(tags, values.map(Double.init))) { first, _ in first })
    }
  }
}
