#include "lanes.h"

#if defined(__x86_64__)
bool pixels_use_avx2;

// The variable lets tests hold the two builds of each kernel together.
__attribute__((constructor)) static void detect_avx2(void) {
  __builtin_cpu_init();
  pixels_use_avx2 = __builtin_cpu_supports("avx2") && !getenv("VIEWRASTER_NO_AVX2");
}
#endif
