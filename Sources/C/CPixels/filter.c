#include "lanes.h"

INLINE Lanes mean4(Lanes a, Lanes b, Lanes c, Lanes d) {
  return join((even(a) + even(b) + even(c) + even(d) + (uint16_t)2) << (uint16_t)6,
              (odd(a) + odd(b) + odd(c) + odd(d) + (uint16_t)2) << (uint16_t)6);
}

INLINE Lanes lefts(const uint32_t *pairs) {
  return __builtin_shufflevector(load(pairs), load(pairs + 8), 0, 2, 4, 6, 8, 10, 12, 14);
}
INLINE Lanes rights(const uint32_t *pairs) {
  return __builtin_shufflevector(load(pairs), load(pairs + 8), 1, 3, 5, 7, 9, 11, 13, 15);
}

KERNEL(pixels_halve, (area, source, across, down), PixelArea area, PixelArea source, bool across, bool down) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    const uint32_t *upper = row_of(source, down ? 2 * y : y),
                   *lower = down && 2 * y + 1 < source.height ? upper + source.stride : upper;
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Lanes mean = across
                       ? mean4(lefts(upper + 2 * x), rights(upper + 2 * x), lefts(lower + 2 * x), rights(lower + 2 * x))
                       : mean4(load(upper + x), load(upper + x), load(lower + x), load(lower + x));
      store_some(row + x, mean, area.width - x);
    }
    if (across && source.width % 2 == 1) {
      uint32_t above = upper[source.width - 1], below = lower[source.width - 1];
      row[area.width - 1] = mean4(above, above, below, below).s0;
    }
  }
}

INLINE Halves high_product(Halves a, uint16_t b) {
  typedef uint32_t Wide __attribute__((ext_vector_type(16)));
  return __builtin_convertvector(__builtin_convertvector(a, Wide) * (uint32_t)b >> 16, Halves);
}

INLINE void convolve(PixelArea area, PixelArea source, const uint16_t *weights, int32_t taps, bool down, bool isMask) {
  const ptrdiff_t step = down ? source.stride : 1;
  for (ptrdiff_t y = 0; y < area.height; y++) {
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      const uint32_t *from = row_of(source, y) + x;
      Halves evenSum = 128, oddSum = 128;
      for (int32_t k = 0; k < taps; k++) {
        Halves pixels = (Halves)load(from + k * step);
        if (!isMask) evenSum += high_product(pixels << (uint16_t)8, weights[k]);
        oddSum += high_product(pixels & (uint16_t)0xFF00, weights[k]);
      }
      store_some(row_of(area, y) + x, join(evenSum, oddSum), area.width - x);
    }
  }
}

KERNEL(pixels_convolve, (area, source, weights, taps, down, isMask), PixelArea area, PixelArea source,
       const uint16_t *weights, int32_t taps, bool down, bool isMask) {
  isMask ? convolve(area, source, weights, taps, down, true) : convolve(area, source, weights, taps, down, false);
}
