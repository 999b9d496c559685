#include "cairo_library.h"

#define LIBRARY_PREFIX cairo_

const CairoLibrary *cairo_library_load(void) {
  static CairoLibrary table;
  return LIBRARY_LOAD(table, CAIRO_FUNCTIONS, 0, "libcairo.so.2") ? &table : 0;
}
