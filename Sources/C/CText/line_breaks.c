// ICU's line breaker, which is loaded only for text that needs its dictionaries.
#include <unicode/ubrk.h>

#include "text_libraries.h"

#define LIBRARY_PREFIX ubrk_
#define FUNCTIONS(F) F(open) F(next) F(close)
static struct { LIBRARY_MEMBERS(FUNCTIONS) } icu;

bool text_find_line_breaks(const uint16_t *text, int32_t count, bool *isBreak) {
  if (!LIBRARY_LOAD(icu, FUNCTIONS, NULL, "libicuuc.so." U_ICU_VERSION_SHORT)) return false;
  UErrorCode status = U_ZERO_ERROR;
  UBreakIterator *breaker = icu.open(UBRK_LINE, "en", text, count, &status);
  if (U_FAILURE(status)) return false;
  for (int32_t offset = icu.next(breaker); offset != UBRK_DONE; offset = icu.next(breaker)) isBreak[offset] = true;
  icu.close(breaker);
  return true;
}
