#define _GNU_SOURCE
#include <sched.h>

#include "lanes.h"

#if defined(__x86_64__)
bool pixels_use_avx2;

// The variable lets tests hold the two builds of each kernel together.
__attribute__((constructor)) static void detect_avx2(void) {
  __builtin_cpu_init();
  pixels_use_avx2 = __builtin_cpu_supports("avx2") && !getenv("VIEWRASTER_NO_AVX2");
}
#endif

int32_t pixels_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
