#include "xml.h"

#define LIBRARY_PREFIX XML_

const ExpatLibrary *expat_library_load(void) {
  static ExpatLibrary table;
  return LIBRARY_LOAD(table, EXPAT_FUNCTIONS, 0, "libexpat.so.1") ? &table : 0;
}

int expat_read_as_latin1(void *data, const XML_Char *name, XML_Encoding *encoding) {
  for (int byte = 0; byte < 256; byte++) encoding->map[byte] = byte;
  return XML_STATUS_OK;
}
