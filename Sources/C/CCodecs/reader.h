// What the readers of libraries that load on demand share.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codecs.h"
#include "library.h"

#define NO_MEMORY "there is not enough memory"

static inline bool fail(CodecReader *reader, const char *message) {
  snprintf(reader->error, sizeof reader->error, "%s", message);
  return false;
}

/// The `finish` of a reader that has met any damage by then.
static inline bool finish(CodecReader *reader) { return true; }

/// Turns RGBA into BGRA as it copies.
static inline void copy_swapped(void *target, const void *source, ptrdiff_t count, bool isWide) {
  static const int order[4] = {2, 1, 0, 3};
  for (ptrdiff_t i = 0; i < 4 * count; i += 4)
    for (int c = 0; c < 4; c++) {
      if (isWide) ((uint16_t *)target)[i + c] = ((const uint16_t *)source)[i + order[c]];
      if (!isWide) ((uint8_t *)target)[i + c] = ((const uint8_t *)source)[i + order[c]];
    }
}
