// The functions of Pango, HarfBuzz, Fontconfig and FreeType that are used.
#pragma once
#include <stdbool.h>

#include "library.h"
#include "pango_abi.h"

// clang-format off
#define TEXT_FUNCTIONS(F) \
  F(FT_Done_FreeType) F(FT_Init_FreeType) F(FT_Load_Sfnt_Table) F(FT_New_Memory_Face) F(FcConfigAppFontAddFile) \
  F(FcConfigBuildFonts) F(FcConfigCreate) F(FcConfigDestroy) F(FcConfigGetFonts) F(FcConfigParseAndLoadFromMemory) \
  F(FcFontSetAdd) F(FcGetVersion) F(FcConfigReference) F(FcPatternAddDouble) F(FcPatternAddString) \
  F(FcPatternDel) F(FcPatternDestroy) F(FcPatternDuplicate) F(FcPatternGetBool) F(FcPatternGetDouble) \
  F(FcPatternGetRange) F(FcPatternGetString) F(FcPatternReference) F(FcRangeGetDouble) F(FcWeightFromOpenTypeDouble) \
  F(FcWeightToOpenTypeDouble) F(g_object_ref) F(g_object_unref) F(hb_blob_destroy) F(hb_blob_get_data) \
  F(hb_blob_get_length) F(hb_draw_funcs_create) F(hb_draw_funcs_set_close_path_func) \
  F(hb_draw_funcs_set_cubic_to_func) F(hb_draw_funcs_set_line_to_func) F(hb_draw_funcs_set_move_to_func) \
  F(hb_face_get_upem) F(hb_face_reference_table) F(hb_font_get_face) F(hb_font_get_glyph_extents) \
  F(hb_font_get_glyph_h_advance) F(hb_font_get_h_extents) F(hb_font_get_nominal_glyph) \
  F(hb_font_get_scale) F(hb_ot_color_glyph_get_layers) F(hb_ot_color_glyph_reference_png) \
  F(hb_ot_color_glyph_reference_svg) F(hb_ot_color_palette_get_colors) F(hb_ot_metrics_get_position_with_fallback) \
  F(hb_style_get_value) F(hb_unicode_funcs_get_default) F(hb_unicode_script) F(hb_version_string) \
  F(pango_attr_fallback_new) F(pango_attr_font_desc_new) F(pango_attr_foreground_new) \
  F(pango_attr_insert_hyphens_new) F(pango_attr_language_new) F(pango_attr_letter_spacing_new) \
  F(pango_attr_list_insert) F(pango_attr_list_new) F(pango_attr_list_unref) \
  F(pango_cairo_font_map_new_for_font_type) F(pango_context_load_font) F(pango_context_set_base_dir) \
  F(pango_context_set_language) F(pango_context_set_round_glyph_positions) F(pango_fc_font_map_set_config) \
  F(pango_fc_font_map_shutdown) F(pango_font_description_free) F(pango_font_description_new) \
  F(pango_font_description_set_absolute_size) F(pango_font_description_set_family) \
  F(pango_font_description_set_stretch) F(pango_font_description_set_style) F(pango_font_description_set_weight) \
  F(pango_font_get_hb_font) F(pango_font_map_create_context) F(pango_language_from_string) \
  F(pango_language_includes_script) F(pango_layout_get_lines_readonly) F(pango_layout_line_get_resolved_direction) \
  F(pango_layout_new) F(pango_layout_set_attributes) F(pango_layout_set_auto_dir) F(pango_layout_set_ellipsize) \
  F(pango_layout_set_justify) F(pango_layout_set_text) F(pango_layout_set_width) F(pango_layout_set_wrap) \
  F(pango_script_iter_free) F(pango_script_iter_get_range) F(pango_script_iter_new) F(pango_script_iter_next) \
  F(pango_version_string) F(FcPatternAddBool) F(FcPatternAddLangSet) F(FcLangSetCreate) F(FcLangSetDestroy) \
  F(hb_blob_create) F(hb_face_create) F(hb_face_destroy) F(hb_font_create) F(hb_font_destroy) \
  F(hb_unicode_decompose) F(pango_attr_font_features_new) F(pango_attr_shape_new) F(hb_buffer_create) \
  F(hb_buffer_destroy) F(hb_buffer_add_codepoints) F(hb_buffer_guess_segment_properties) F(hb_shape) \
  F(hb_buffer_get_glyph_infos) F(pango_cairo_font_map_set_default) F(hb_font_get_glyph_shape) \
  F(hb_blob_create_from_file) F(hb_ot_name_get_utf8) F(hb_ot_var_get_axis_infos) \
  F(hb_ot_var_get_named_instance_count) F(hb_ot_var_named_instance_get_design_coords) \
  F(hb_ot_var_named_instance_get_postscript_name_id) F(hb_ot_var_named_instance_get_subfamily_name_id) \
  F(pango_font_description_set_variations)
// clang-format on

// HarfBuzz 7 deprecates hb_font_get_glyph_shape for a function that Debian 12 lacks.
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#define LIBRARY_PREFIX
typedef struct {
  LIBRARY_MEMBERS(TEXT_FUNCTIONS)
} TextLibraries;
#undef LIBRARY_PREFIX

/// Gives null if Pango is not installed.
const TextLibraries *text_libraries_load(void);

static inline unsigned text_reference_count(struct GObject *object) {
  return __atomic_load_n(&((GObject *)object)->ref_count, __ATOMIC_ACQUIRE);
}

/// Marks the offsets in UTF-16 text, from 1 to `count`, before which a line may break. False if ICU is not installed.
bool text_find_line_breaks(const uint16_t *text, int32_t count, bool *isBreak);
