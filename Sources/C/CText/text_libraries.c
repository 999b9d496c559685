#define _GNU_SOURCE
#include "text_libraries.h"

#include <dlfcn.h>
#include <stddef.h>

const TextLibraries *text_libraries_load(void) {
  static TextLibraries table;
  void *library = dlopen("libpangocairo-1.0.so.0", RTLD_LAZY);
  if (!library) return NULL;
#define RESOLVE(name) \
  if (!(table.name = dlsym(library, #name))) return NULL;
  TEXT_FUNCTIONS(RESOLVE)
  table.hb_font_draw_glyph = dlsym(library, "hb_font_draw_glyph") ?: dlsym(library, "hb_font_get_glyph_shape");
  return table.hb_font_draw_glyph ? &table : NULL;
}
