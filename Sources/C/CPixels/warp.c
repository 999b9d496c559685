// Draws a plane under perspective. Each pixel averages a grid of samples that is as fine as the source is there.
#include "lanes.h"

enum { mostSamplesPerSide = 8 };

INLINE Lanes bilinear(PixelArea source, Floats u, Floats v) {
  Ints isInside = (u >= 0) & (v >= 0) & (u <= (float)source.width) & (v <= (float)source.height);
  u = clamp(u - 0.5f, 0, source.width - 1);
  v = clamp(v - 0.5f, 0, source.height - 1);
  Ints x = to_ints(u), y = to_ints(v);
  Halves across = twice((Lanes)to_ints((u - to_floats(x)) * 256 + 0.5f)),
         down = twice((Lanes)to_ints((v - to_floats(y)) * 256 + 0.5f));
  Ints top = y * (int32_t)source.stride + x,
       bottom = MIN(y + 1, (Ints)((int32_t)source.height - 1)) * (int32_t)source.stride + x;
  Lanes upper = mean2(gather(source.pixels, top), gather(source.pixels, top + 1), across);
  Lanes lower = mean2(gather(source.pixels, bottom), gather(source.pixels, bottom + 1), across);
  return mean2(upper, lower, down) & (Lanes)isInside;
}

INLINE int32_t samples_along(Floats du, Floats dv, Ints isInFront) {
  Floats length = clamp(__builtin_elementwise_sqrt(du * du + dv * dv) + 0.7f, 1, mostSamplesPerSide);
  return MAX(__builtin_reduce_max(to_ints(length) & isInFront), 1);
}

INLINE Halves divide(Halves sum, int32_t count) {
  typedef float Wide __attribute__((ext_vector_type(16)));
  return __builtin_convertvector(__builtin_convertvector(sum, Wide) * (1.0f / count) + 0.5f, Halves);
}

KERNEL(pixels_warp, (area, source, m), PixelArea area, PixelArea source, const double *m) {
  const PixelMap numerators = {m[0], m[1], m[3], m[4], m[6], m[7]}, denominator = {m[2], 0, m[5], 0, m[8], 0};
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Floats w = ramp_at(ramp_u(denominator, area, y), x);
      Floats u = ramp_at(ramp_u(numerators, area, y), x) / w, v = ramp_at(ramp_v(numerators, area, y), x) / w;
      Ints isInFront = w > 0;
      // The steps in the source from one pixel to the next.
      Floats uAcross = ((float)m[0] - u * (float)m[2]) / w, vAcross = ((float)m[1] - v * (float)m[2]) / w;
      Floats uDown = ((float)m[3] - u * (float)m[5]) / w, vDown = ((float)m[4] - v * (float)m[5]) / w;
      Floats uReach = magnitude(uAcross) + magnitude(uDown), vReach = magnitude(vAcross) + magnitude(vDown);
      Ints isNear = isInFront & (u > -uReach) & (v > -vReach) & (u < (float)source.width + uReach) &
                    (v < (float)source.height + vReach);
      if (!__builtin_reduce_or(isNear)) continue;

      int32_t columns = samples_along(uAcross, vAcross, isNear), rows = samples_along(uDown, vDown, isNear);
      Halves evenSum = 0, oddSum = 0;
      for (int32_t j = 0; j < rows; j++) {
        for (int32_t i = 0; i < columns; i++) {
          float across = (i + 0.5f) / columns - 0.5f, down = (j + 0.5f) / rows - 0.5f;
          Lanes sample = bilinear(source, u + uAcross * across + uDown * down, v + vAcross * across + vDown * down);
          evenSum += even(sample);
          oddSum += odd(sample);
        }
      }
      Lanes pixels =
          (Lanes)(divide(evenSum, rows * columns) | divide(oddSum, rows * columns) << (uint16_t)8) & (Lanes)isInFront;
      store_some(row + x, over(pixels, load(row + x)), area.width - x);
    }
  }
}
