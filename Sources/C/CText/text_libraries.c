#include "text_libraries.h"

#define LIBRARY_PREFIX

const TextLibraries *text_libraries_load(void) {
  static TextLibraries table;
  return LIBRARY_LOAD(table, TEXT_FUNCTIONS, 0, "libpangocairo-1.0.so.0") ? &table : 0;
}
