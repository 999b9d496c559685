// ICU's line breaker, which is loaded only for text that needs its dictionaries.
#include <dlfcn.h>
#include <pthread.h>
#include <unicode/ubrk.h>

#include "text_libraries.h"

static __typeof__(ubrk_open) *open_breaker;
static __typeof__(ubrk_next) *next_break;
static __typeof__(ubrk_close) *close_breaker;

// ICU's headers add its major version to each name.
#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(macro) QUOTE(macro)

static void load_library(void) {
  void *library = dlopen("libicuuc.so." U_ICU_VERSION_SHORT, RTLD_LAZY);
  if (!library) return;
  open_breaker = dlsym(library, EXPAND_AND_QUOTE(ubrk_open));
  next_break = dlsym(library, EXPAND_AND_QUOTE(ubrk_next));
  close_breaker = dlsym(library, EXPAND_AND_QUOTE(ubrk_close));
}

bool text_find_line_breaks(const uint16_t *text, int32_t count, bool *isBreak) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_library);
  if (!open_breaker || !next_break || !close_breaker) return false;
  UErrorCode status = U_ZERO_ERROR;
  UBreakIterator *breaker = open_breaker(UBRK_LINE, "en", text, count, &status);
  if (U_FAILURE(status)) return false;
  for (int32_t offset = next_break(breaker); offset != UBRK_DONE; offset = next_break(breaker)) isBreak[offset] = true;
  close_breaker(breaker);
  return true;
}
