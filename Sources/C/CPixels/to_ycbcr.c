#include "rgb.h"

// BT.709's shares of luma, and the levels of chroma for each unit that blue and red lie from it.
#define RED 0.2126f
#define GREEN 0.7152f
#define BLUE 0.0722f
#define TO_CB (112 / (1 - BLUE))
#define TO_CR (112 / (1 - RED))

INLINE void store_levels(uint8_t *to, Floats levels, ptrdiff_t count) {
  EightBytes bytes = __builtin_convertvector(to_ints(levels + 0.5f), EightBytes);
  count >= 8 ? memcpy(to, &bytes, 8) : count == 4 ? memcpy(to, &bytes, 4) : memcpy(to, &bytes, count);
}

INLINE Floats pair_sums(Floats v) {
  return __builtin_shufflevector(v, v, 0, 2, 4, 6, 0, 0, 0, 0) + __builtin_shufflevector(v, v, 1, 3, 5, 7, 0, 0, 0, 0);
}

INLINE Floats luma_of(Rgb c) { return RED * c.r + GREEN * c.g + BLUE * c.b; }

INLINE Lanes on_white(Lanes pixels) { return pixels + (255 - (pixels >> 24)) * 0x01010101; }

/// Eight pixels. Past the picture, its last column and row repeat.
INLINE Lanes edge_padded(PixelArea picture, ptrdiff_t x, ptrdiff_t y) {
  const uint32_t *row = row_of(picture, MIN(y, picture.height - 1));
  return choose(LANE_INDICES < (int32_t)(picture.width - x), load(row + x), (Lanes)row[picture.width - 1]);
}

/// Converts eight opaque pixels of two rows, in integers with 16 bits of fraction.
INLINE void store_opaque(Lanes upper, Lanes lower, uint8_t *lumas, ptrdiff_t stride, uint8_t *blues, uint8_t *reds) {
#define FIXED(levels) (int32_t) __builtin_roundf((levels) * (65536 / 255.0f))
#define LUMA(p)                                                                                                \
  (((p >> 16 & 255) * FIXED(219 * RED) + (p >> 8 & 255) * FIXED(219 * GREEN) + (p & 255) * FIXED(219 * BLUE) + \
    (33 << 15)) >>                                                                                             \
   16)
#define PAIRED(sums) (sums + __builtin_shufflevector(sums, sums, 1, 0, 3, 2, 5, 4, 7, 6))
#define BY_TURNS(cb, cr) (FIXED((cb)*TO_CB) * (~LANE_INDICES & 1) + FIXED((cr)*TO_CR) * (LANE_INDICES & 1))
  const Ints redAndBlue = (Ints)(even(upper) + even(lower)), green = (Ints)(odd(upper) + odd(lower)) & 0xFFFF;
  const Ints sums = PAIRED(redAndBlue);
  const Ints chroma = (sums >> 16) * BY_TURNS(-RED, 1 - RED) + PAIRED(green) * BY_TURNS(-GREEN, -GREEN) +
                      (sums & 0xFFFF) * BY_TURNS(1 - BLUE, -BLUE) + (257 << 17);
  const Bytes mixed = (Bytes)(LUMA(upper) | LUMA(lower) << 8 | (Lanes)chroma >> 18 << 16);
  const Bytes sorted = __builtin_shufflevector(mixed, mixed, 0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29,
                                               2, 10, 18, 26, 6, 14, 22, 30, -1, -1, -1, -1, -1, -1, -1, -1);
  const uint8_t *bytes = (const uint8_t *)&sorted;
  memcpy(lumas, bytes, 8);
  memcpy(lumas + stride, bytes + 8, 8);
  memcpy(blues, bytes + 16, 4);
  memcpy(reds, bytes + 20, 4);
}

KERNEL(pixels_to_ycbcr, (planes, width, height, hasAlpha, picture, left, top, right, bottom), void *planes,
       ptrdiff_t width, ptrdiff_t height, bool hasAlpha, PixelArea picture, ptrdiff_t left, ptrdiff_t top,
       ptrdiff_t right, ptrdiff_t bottom) {
  ptrdiff_t halfWidth = (width + 1) / 2, halfSize = halfWidth * ((height + 1) / 2);
  uint8_t *lumas = planes, *blues = lumas + width * height, *reds = blues + halfSize, *alphas = reds + halfSize;
  for (ptrdiff_t y = top; y < MIN(bottom, height); y += 2) {
    for (ptrdiff_t x = left; x < MIN(right, width); x += 8) {
      const ptrdiff_t at = y / 2 * halfWidth + x / 2;
      if (!hasAlpha && x + 8 <= picture.width && y + 2 <= picture.height) {
        const Lanes upper = load(row_of(picture, y) + x), lower = load(row_of(picture, y + 1) + x);
        store_opaque(on_white(upper), on_white(lower), lumas + y * width + x, width, blues + at, reds + at);
        continue;
      }
      Rgb sum = {0};
      Floats cover = 0;
      for (ptrdiff_t row = y; row < MIN(y + 2, height); row++) {
        Lanes pixels = edge_padded(picture, x, row);
        if (!hasAlpha) pixels = on_white(pixels);
        Rgb color = levels_of(pixels);
        Floats alpha = channel(pixels, 24);
        Floats luma = hasAlpha ? lesser(luma_of(color) / greater(alpha, 1), 1) : luma_of(color) * (1 / 255.0f);
        store_levels(lumas + row * width + x, 16 + 219 * luma, width - x);
        if (hasAlpha) store_levels(alphas + row * width + x, alpha, width - x);
        sum = EACH(sum, color, s + b);
        cover += alpha;
      }
      // Premultiplied sums give the mean of what shows, so transparent neighbours do not dull an edge.
      Floats share = 1 / greater(pair_sums(cover), 1);
      Rgb mean = EACH(sum, sum, pair_sums(s) * share);
      ptrdiff_t count = MIN((ptrdiff_t)4, halfWidth - x / 2);
      store_levels(blues + at, 128 + (mean.b - luma_of(mean)) * TO_CB, count);
      store_levels(reds + at, 128 + (mean.r - luma_of(mean)) * TO_CR, count);
    }
  }
}
