#include "lanes.h"

KERNEL(pixels_fill, (area, color), PixelArea area, uint32_t color) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8)
      store_some(row + x, color >> 24 == 255 ? (Lanes)color : over(color, load(row + x)), area.width - x);
  }
}

KERNEL(pixels_over, (area, source, alpha), PixelArea area, PixelArea source, uint32_t alpha) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y), *from = row_of(source, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Lanes pixels = alpha == 255 ? load(from + x) : scale(load(from + x), alpha);
      const bool isOpaque = __builtin_reduce_and(pixels) >> 24 == 255;
      store_some(row + x, isOpaque ? pixels : over(pixels, load(row + x)), area.width - x);
    }
  }
}

KERNEL(pixels_mask, (area, mask, byLuminance, isInverted), PixelArea area, PixelArea mask, bool byLuminance,
       bool isInverted) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y), *levels = row_of(mask, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Lanes p = load(levels + x);
      // BT.709's weights, as in CSS. The colours are premultiplied, so the alpha is in them.
      Lanes level =
          byLuminance ? ((p >> 16 & 255) * 13933 + (p >> 8 & 255) * 46871 + (p & 255) * 4732 + 32768) >> 16 : p >> 24;
      store_some(row + x, scale(load(row + x), isInverted ? 255 - level : level), area.width - x);
    }
  }
}

KERNEL(pixels_mix, (area, source, mask), PixelArea area, PixelArea source, PixelArea mask) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Lanes level = load(row_of(mask, y) + x) >> 24;
      store_some(row + x, combine(load(row_of(source, y) + x), level, load(row + x), 255 - level), area.width - x);
    }
  }
}

KERNEL(pixels_mark_differences, (area, other), PixelArea area, PixelArea other) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8)
      store_some(row + x, (Lanes)(load(row + x) != load(row_of(other, y) + x)) << 24, area.width - x);
  }
}
