// The part of Pango 1.50's stable ABI that is used. Pango's own headers can only be found through pkg-config, whose
// `-pthread` makes SwiftPM warn in every package that depends on this one. Structures end at the last field used.
#pragma once
#include <fontconfig/fontconfig.h>
#include <harfbuzz/hb-ot.h>
#include <stdint.h>

typedef struct PangoAttrList PangoAttrList;
typedef struct PangoContext PangoContext;
typedef struct PangoFont PangoFont;
typedef struct PangoFontDescription PangoFontDescription;
typedef struct PangoFontMap PangoFontMap;
typedef struct PangoLanguage PangoLanguage;
typedef struct PangoLayout PangoLayout;
typedef struct PangoScriptIter PangoScriptIter;

#define PANGO_ANALYSIS_FLAG_IS_ELLIPSIS 2
#define PANGO_FREETYPE_FONTS 1  // CAIRO_FONT_TYPE_FT

typedef enum { PANGO_DIRECTION_LTR, PANGO_DIRECTION_RTL } PangoDirection;
typedef enum {
  PANGO_ELLIPSIZE_NONE,
  PANGO_ELLIPSIZE_START,
  PANGO_ELLIPSIZE_MIDDLE,
  PANGO_ELLIPSIZE_END
} PangoEllipsizeMode;
typedef enum { PANGO_STYLE_NORMAL, PANGO_STYLE_OBLIQUE, PANGO_STYLE_ITALIC } PangoStyle;
typedef enum { PANGO_WRAP_WORD, PANGO_WRAP_CHAR, PANGO_WRAP_WORD_CHAR } PangoWrapMode;

typedef struct {
  int x, y, width, height;
} PangoRectangle;
typedef struct GSList {
  void *data;
  struct GSList *next;
} GSList;
typedef struct {
  const void *klass;
  unsigned start_index, end_index;
} PangoAttribute;
typedef struct {
  PangoLayout *layout;
  int start_index, length;
  GSList *runs;
} PangoLayoutLine;
typedef struct {
  void *shape_engine, *lang_engine;
  PangoFont *font;
  uint8_t level, gravity, flags, script;
  PangoLanguage *language;
  GSList *extra_attrs;
} PangoAnalysis;
typedef struct {
  int offset, length, num_chars;
  PangoAnalysis analysis;
} PangoItem;
typedef struct {
  int32_t width, x_offset, y_offset;
} PangoGlyphGeometry;
typedef struct {
  uint32_t glyph;
  PangoGlyphGeometry geometry;
  unsigned attr;
} PangoGlyphInfo;
typedef struct {
  int num_glyphs;
  PangoGlyphInfo *glyphs;
  int *log_clusters;
} PangoGlyphString;
typedef struct {
  PangoItem *item;
  PangoGlyphString *glyphs;
} PangoGlyphItem;

// The start of every GObject.
typedef struct {
  void *g_type_instance;
  unsigned ref_count;
} GObject;

// GObjects are opaque pointers here.
struct GObject *g_object_ref(struct GObject *);
void g_object_unref(struct GObject *);

PangoAttribute *pango_attr_fallback_new(int);
PangoAttribute *pango_attr_language_new(PangoLanguage *);
PangoAttribute *pango_attr_font_desc_new(const PangoFontDescription *);
PangoAttribute *pango_attr_font_features_new(const char *);
PangoAttribute *pango_attr_shape_new(const PangoRectangle *ink, const PangoRectangle *logical);
PangoAttribute *pango_attr_foreground_new(uint16_t red, uint16_t green, uint16_t blue);
PangoAttribute *pango_attr_insert_hyphens_new(int);
PangoAttribute *pango_attr_letter_spacing_new(int);
PangoAttrList *pango_attr_list_new(void);
void pango_attr_list_insert(PangoAttrList *, PangoAttribute *);
void pango_attr_list_unref(PangoAttrList *);

PangoFontMap *pango_cairo_font_map_new_for_font_type(int);
void pango_cairo_font_map_set_default(PangoFontMap *);
void pango_fc_font_map_set_config(PangoFontMap *, FcConfig *);
void pango_fc_font_map_shutdown(PangoFontMap *);
PangoContext *pango_font_map_create_context(PangoFontMap *);
PangoFont *pango_context_load_font(PangoContext *, const PangoFontDescription *);
void pango_context_set_base_dir(PangoContext *, PangoDirection);
void pango_context_set_language(PangoContext *, PangoLanguage *);
void pango_context_set_round_glyph_positions(PangoContext *, int);
PangoLanguage *pango_language_from_string(const char *);
int pango_language_includes_script(PangoLanguage *, int script);
hb_font_t *pango_font_get_hb_font(PangoFont *);

PangoFontDescription *pango_font_description_new(void);
void pango_font_description_free(PangoFontDescription *);
void pango_font_description_set_absolute_size(PangoFontDescription *, double);
void pango_font_description_set_family(PangoFontDescription *, const char *);
void pango_font_description_set_stretch(PangoFontDescription *, int);
void pango_font_description_set_style(PangoFontDescription *, PangoStyle);
void pango_font_description_set_variations(PangoFontDescription *, const char *);
void pango_font_description_set_weight(PangoFontDescription *, int);

PangoLayout *pango_layout_new(PangoContext *);
GSList *pango_layout_get_lines_readonly(PangoLayout *);
PangoDirection pango_layout_line_get_resolved_direction(PangoLayoutLine *);
void pango_layout_set_attributes(PangoLayout *, PangoAttrList *);
void pango_layout_set_auto_dir(PangoLayout *, int);
void pango_layout_set_ellipsize(PangoLayout *, PangoEllipsizeMode);
void pango_layout_set_justify(PangoLayout *, int);
void pango_layout_set_text(PangoLayout *, const char *, int length);
void pango_layout_set_width(PangoLayout *, int);
void pango_layout_set_wrap(PangoLayout *, PangoWrapMode);
const char *pango_version_string(void);

PangoScriptIter *pango_script_iter_new(const char *, int length);
void pango_script_iter_free(PangoScriptIter *);
void pango_script_iter_get_range(PangoScriptIter *, const char **start, const char **end, int *script);
int pango_script_iter_next(PangoScriptIter *);

// Pango brings FreeType, whose headers have the same trouble.
struct FT_FaceRec_;
struct FT_LibraryRec_;
int FT_Init_FreeType(struct FT_LibraryRec_ **);
int FT_Done_FreeType(struct FT_LibraryRec_ *);
int FT_New_Memory_Face(struct FT_LibraryRec_ *, const uint8_t *, long count, long index, struct FT_FaceRec_ **);
int FT_Load_Sfnt_Table(struct FT_FaceRec_ *, unsigned long tag, long offset, uint8_t *, unsigned long *count);
