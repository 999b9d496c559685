#include "lanes.h"

KERNEL(pixels_vignette, (area, toUnit, start, amount), PixelArea area, PixelMap toUnit, float start, float amount) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Floats u = ramp_at(ramp_u(toUnit, area, y), x), v = ramp_at(ramp_v(toUnit, area, y), x);
      Floats t = clamp((__builtin_elementwise_sqrt(u * u + v * v) - start) * (1 / (1 - start)), 0, 1);
      Lanes pixels = load(row + x);
      Lanes darkened = scale(pixels, to_level(1.0f - amount * t * t * (3.0f - 2.0f * t)));
      store_some(row + x, (pixels & 0xFF000000) | (darkened & 0x00FFFFFF), area.width - x);
    }
  }
}
