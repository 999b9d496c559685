#include "lanes.h"

/// The straight colour of a pixel that is at least half opaque.
INLINE uint32_t straight(uint32_t pixel) {
  uint32_t alpha = pixel >> 24;
  if (alpha == 255) return pixel;
  uint32_t color = 0;
  for (int shift = 0; shift < 24; shift += 8)
    color |= MIN(255u, ((pixel >> shift & 255) * 255 + alpha / 2) / alpha) << shift;
  return color;
}

INLINE uint32_t cell_of(uint32_t color) { return (color >> 8 & 0xF800) | (color >> 5 & 0x7E0) | (color >> 3 & 0x1F); }

void pixels_count_colors(ColorCell *cells, PixelArea area, uint64_t weight) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    const uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0, end; x < area.width; x = end) {
      for (end = x + 1; end < area.width && row[end] == row[x];) end++;
      if (row[x] >> 24 < 128) continue;
      uint32_t color = straight(row[x]);
      uint64_t count = weight * (end - x);
      ColorCell *cell = cells + cell_of(color);
      cell->count += count;
      cell->red += count * (color >> 16 & 255);
      cell->green += count * (color >> 8 & 255);
      cell->blue += count * (color & 255);
    }
  }
}

// clang-format off
static const uint8_t bayer[8][8] = {
    { 0, 32,  8, 40,  2, 34, 10, 42}, {48, 16, 56, 24, 50, 18, 58, 26},
    {12, 44,  4, 36, 14, 46,  6, 38}, {60, 28, 52, 20, 62, 30, 54, 22},
    { 3, 35, 11, 43,  1, 33,  9, 41}, {51, 19, 59, 27, 49, 17, 57, 25},
    {15, 47,  7, 39, 13, 45,  5, 37}, {63, 31, 55, 23, 61, 29, 53, 21},
};
// clang-format on

/// Whether a colour lies further than some 128ths of the way from one colour to another.
INLINE bool is_past(uint32_t color, uint32_t from, uint32_t to, int32_t threshold) {
  int32_t along = 0, length = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    int32_t start = from >> shift & 255;
    int32_t step = (int32_t)(to >> shift & 255) - start;
    along += ((int32_t)(color >> shift & 255) - start) * step;
    length += step * step;
  }
  return 128 * along > threshold * length;
}

void pixels_index_colors(uint8_t *indices, PixelArea area, const uint32_t *colors, const uint8_t *pairs, bool dithers) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    const uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0; x < area.width; x++, indices++) {
      *indices = 0;
      if (row[x] >> 24 < 128) continue;
      uint32_t color = straight(row[x]);
      const uint8_t *pair = pairs + 2 * cell_of(color);
      int32_t threshold = dithers ? 2 * bayer[(area.y + y) & 7][(area.x + x) & 7] + 1 : 64;
      *indices = pair[is_past(color, colors[pair[0]], colors[pair[1]], threshold)];
    }
  }
}
