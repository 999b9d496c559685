#include "lanes.h"

#if defined(__x86_64__)
enum PixelsProcessor pixels_processor;

// The variables let tests hold the builds of each kernel together.
__attribute__((constructor)) static void detect_processor(void) {
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || getenv("VIEWRASTER_NO_AVX2")) return;
  bool hasAVX512 =
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
  pixels_processor = hasAVX512 && !getenv("VIEWRASTER_NO_AVX512") ? PixelsAVX512 : PixelsAVX2;
}
#endif
