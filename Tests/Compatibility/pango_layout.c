// Prints where the fields that we read lie, and what our constants are. It is built against Pango's own
// headers and against pango_abi.h, and both programs must print the same.
#include <stddef.h>
#include <stdio.h>

#ifdef REAL_PANGO
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#define PANGO_FREETYPE_FONTS CAIRO_FONT_TYPE_FT
#else
#include "pango_abi.h"
#endif

#define FIELD(type, name) printf(#type "." #name " %zu %zu\n", offsetof(type, name), sizeof(((type *)0)->name));
#define VALUE(name) printf(#name " %d\n", (int)(name));

int main(void) {
#include "checks.inc"
  // Glyphs lie in an array, so their whole size matters.
  VALUE(sizeof(PangoGlyphInfo))
}
