#include "cairo_library.h"

#include <dlfcn.h>
#include <stddef.h>

const CairoLibrary *cairo_library_load(void) {
  static CairoLibrary table;
  void *library = dlopen("libcairo.so.2", RTLD_LAZY);
  if (!library) return NULL;
#define RESOLVE(name) \
  if (!(table.name = dlsym(library, "cairo_" #name))) return NULL;
  CAIRO_FUNCTIONS(RESOLVE)
  return &table;
}
