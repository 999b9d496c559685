#include "lanes.h"

typedef uint8_t Levels __attribute__((ext_vector_type(PIXELS_COVERAGE_PADDING)));

void pixels_add_coverage(uint8_t *sums, ptrdiff_t sumStride, const uint8_t *levels, ptrdiff_t stride, ptrdiff_t width,
                         ptrdiff_t height) {
  for (ptrdiff_t y = 0; y < height; y++, sums += sumStride, levels += stride) {
    for (ptrdiff_t x = 0; x < width; x += sizeof(Levels)) {
      Levels sum, more;
      memcpy(&sum, sums + x, sizeof sum);
      memcpy(&more, levels + x, sizeof more);
      sum = __builtin_elementwise_add_sat(sum, more);
      memcpy(sums + x, &sum, sizeof sum);
    }
  }
}

KERNEL(pixels_fill_coverage, (area, levels, stride, color), PixelArea area, const uint8_t *levels, ptrdiff_t stride,
       uint32_t color) {
  for (ptrdiff_t y = 0; y < area.height; y++, levels += stride) {
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      EightBytes bytes;
      memcpy(&bytes, levels + x, sizeof bytes);
      if (__builtin_bit_cast(uint64_t, bytes) == 0) continue;
      paint(row_of(area, y) + x, __builtin_convertvector(bytes, Lanes), color, false, area.width - x);
    }
  }
}
