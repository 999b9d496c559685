#include "lanes.h"

typedef int16_t Channels __attribute__((ext_vector_type(4)));

INLINE Channels channels_at(const uint8_t *bytes) {
  FourBytes four;
  memcpy(&four, bytes, 4);
  return __builtin_convertvector(four, Channels);
}

INLINE Channels paeth(Channels left, Channels up, Channels corner) {
  Channels fromLeft = __builtin_elementwise_abs(up - corner), fromUp = __builtin_elementwise_abs(left - corner);
  Channels fromCorner = __builtin_elementwise_abs(left + (up - corner - corner));
  Channels isUp = fromUp <= fromCorner, isLeft = fromLeft <= MIN(fromUp, fromCorner);
  return (isLeft & left) | (~isLeft & ((isUp & up) | (~isUp & corner)));
}

/// Each pixel waits for the one to its left, so the vector is one pixel's channels.
INLINE void unfilter_along(uint8_t *row, const uint8_t *above, ptrdiff_t count, ptrdiff_t step, int32_t filter) {
  Channels left = 0, corner = 0;
  for (ptrdiff_t i = 0; i < count; i += step) {
    Channels up = channels_at(above + i);
    Channels prediction = filter == 1 ? left : filter == 3 ? (left + up) >> (int16_t)1 : paeth(left, up, corner);
    left = (channels_at(row + i) + prediction) & (int16_t)255;
    corner = up;
    FourBytes bytes = __builtin_convertvector(left, FourBytes);
    memcpy(row + i, &bytes, step);
  }
}

INLINE void unfilter_row(uint32_t *restrict pixels, uint8_t *restrict row, const uint8_t *above, ptrdiff_t width,
                         ptrdiff_t step, int32_t filter) {
  if (filter == 1) unfilter_along(row, above, step * width, step, 1);
  if (filter == 3) unfilter_along(row, above, step * width, step, 3);
  if (filter == 4) unfilter_along(row, above, step * width, step, 4);
  for (ptrdiff_t i = 0; filter == 2 && i < step * width; i++) row[i] += above[i];
  for (ptrdiff_t x = 0; x < width; x++) {
    const uint8_t *from = row + step * x;
    pixels[x] = (uint32_t)(step == 4 ? from[3] : 255) << 24 | from[0] << 16 | from[1] << 8 | from[2];
  }
}

KERNEL(pixels_png_unfilter, (pixels, row, above, width, channels, filter), uint32_t *pixels, uint8_t *row,
       const uint8_t *above, ptrdiff_t width, ptrdiff_t channels, int32_t filter) {
  channels == 4 ? unfilter_row(pixels, row, above, width, 4, filter)
                : unfilter_row(pixels, row, above, width, 3, filter);
}
