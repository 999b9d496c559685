#include "xml.h"

#define LIBRARY_PREFIX XML_

const ExpatLibrary *expat_library_load(void) {
  static ExpatLibrary table;
  return LIBRARY_LOAD(table, EXPAT_FUNCTIONS, 0, "libexpat.so.1") ? &table : 0;
}
