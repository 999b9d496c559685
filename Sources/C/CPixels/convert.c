#include "lanes.h"

INLINE Lanes unpremultiplied(Lanes pixels) {
  if (__builtin_reduce_and(pixels) >> 24 == 255 || __builtin_reduce_or(pixels) == 0) return pixels;
  Floats factor = 255.0f / greater(to_floats((Ints)(pixels >> 24)), 1);
  Lanes result = pixels & 0xFF000000;
  for (uint32_t shift = 0; shift < 24; shift += 8)
    result |= (Lanes)to_ints(lesser(to_floats((Ints)(pixels >> shift & 255)) * factor + 0.5f, 255)) << shift;
  return result;
}

INLINE Lanes swap_red_and_blue(Lanes pixels) {
  return (pixels & 0xFF00FF00) | (pixels >> 16 & 255) | (pixels & 255) << 16;
}

#define MAP_PIXELS(area, expression)                               \
  for (ptrdiff_t y = 0; y < area.height; y++) {                    \
    for (ptrdiff_t x = 0; x < area.width; x += 8) {                \
      Lanes pixels = load(row_of(area, y) + x);                    \
      store_some(row_of(area, y) + x, expression, area.width - x); \
    }                                                              \
  }

KERNEL(pixels_premultiply, (area), PixelArea area){MAP_PIXELS(area, scale(pixels | 0xFF000000, pixels >> 24))}

KERNEL(pixels_unpremultiply, (area), PixelArea area){MAP_PIXELS(area, unpremultiplied(pixels))}

KERNEL(pixels_from_cmyk, (area),
       PixelArea area){MAP_PIXELS(area, swap_red_and_blue(scale(pixels, pixels >> 24)) | 0xFF000000)}

KERNEL(pixels_convert_color, (pixels, count, light, encoding), uint32_t *pixels, ptrdiff_t count, const int32_t *light,
       const uint8_t *encoding) {
  typedef int32_t Light __attribute__((ext_vector_type(4), aligned(4)));
  const Light *table = (const Light *)light;
  for (ptrdiff_t x = 0; x < count; x++) {
    uint32_t pixel = pixels[x];
    Light sum = table[pixel >> 16 & 255] + table[256 + (pixel >> 8 & 255)] + table[512 + (pixel & 255)];
    sum = MIN(MAX(sum, (Light)0), (Light)PIXELS_FULL_LIGHT);
    pixels[x] = (pixel & 0xFF000000) | encoding[sum.x] << 16 | encoding[sum.y] << 8 | encoding[sum.z];
  }
}

KERNEL(pixels_common_bits, (area, bits), PixelArea area, uint32_t *bits) {
  *bits = UINT32_MAX;
  for (ptrdiff_t y = 0; y < area.height && *bits >> 24 == 255; y++) {
    Lanes common = UINT32_MAX;
    for (ptrdiff_t x = 0; x < area.width; x += 8)
      common &= load(row_of(area, y) + x) | (Lanes)(LANE_INDICES >= (int32_t)(area.width - x));
    *bits &= __builtin_reduce_and(common);
  }
}

bool pixels_are_opaque(PixelArea area) {
  uint32_t bits;
  pixels_common_bits(area, &bits);
  return bits >> 24 == 255;
}

KERNEL(pixels_count_changes, (area, changes), PixelArea area, RowChanges *changes) {
  Ints changed = 0, sharp = 0;
  ptrdiff_t seen = 0;
  for (ptrdiff_t y = 4; y < area.height; y += 8) {
    for (ptrdiff_t x = 0; x + 8 <= area.width; x += 8, seen += 8) {
      const Bytes own = (Bytes)load(row_of(area, y) + x), above = (Bytes)load(row_of(area, y - 1) + x);
      const Lanes change = (Lanes)(MAX(own, above) - MIN(own, above));
      changed -= change != 0;
      sharp -= (change & 0xFCFCFCFC) != 0;
    }
  }
  *changes = (RowChanges){seen, __builtin_reduce_add(changed), __builtin_reduce_add(sharp)};
}

KERNEL(pixels_export_row, (bytes, pixels, count, hasAlpha), uint8_t *bytes, const uint32_t *pixels, ptrdiff_t count,
       bool hasAlpha) {
  for (ptrdiff_t x = 0; x < count; x += 8) {
    if (hasAlpha) {
      store(bytes + 4 * x, swap_red_and_blue(unpremultiplied(load(pixels + x))));
    } else {
      Bytes bgra = (Bytes)load(pixels + x);
      store(bytes + 3 * x,
            (Lanes)__builtin_shufflevector(bgra, bgra, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 18, 17, 16, 22, 21, 20,
                                           26, 25, 24, 30, 29, 28, 0, 0, 0, 0, 0, 0, 0, 0));
    }
  }
}

// Plain loops, which the compiler vectorizes.
KERNEL(pixels_png_filter, (out, row, above, count, step, filter), uint8_t *restrict out, const uint8_t *row,
       const uint8_t *above, ptrdiff_t count, ptrdiff_t step, int32_t filter) {
  if (filter == 0) {
    memcpy(out, row, count);
  } else if (filter != 4) {
    const uint8_t *prediction = filter == 1 ? row - step : above;
    for (ptrdiff_t i = 0; i < count; i++) out[i] = row[i] - prediction[i];
  } else {
    for (ptrdiff_t i = 0; i < count; i++) {
      int16_t left = row[i - step], up = above[i], corner = above[i - step];
      int16_t fromLeft = abs(up - corner), fromUp = abs(left - corner), fromCorner = abs(left + up - 2 * corner);
      out[i] = row[i] - (fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner);
    }
  }
}
