#include "lanes.h"

/// The clockwise angle from the x axis, in turns, to within 2 millionths of one.
INLINE Floats turns(Floats x, Floats y) {
  Floats ax = magnitude(x), ay = magnitude(y);
  Floats t = lesser(ax, ay) / greater(greater(ax, ay), 1e-30f), s = t * t;
  // Abramowitz and Stegun, 4.4.47.
  Floats angle = t * (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f)))) *
                 (float)(0.5 / M_PI);
  angle = choose_floats(ay > ax, 0.25f - angle, angle);
  angle = choose_floats(x < 0, 0.5f - angle, angle);
  return choose_floats(y < 0, 1 - angle, angle);
}

KERNEL(pixels_gradient, (area, toGradient, kind, ramp, rampCount), PixelArea area, PixelMap toGradient,
       GradientKind kind, const uint32_t *ramp, int32_t rampCount) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Floats u = ramp_at(ramp_u(toGradient, area, y), x), v = ramp_at(ramp_v(toGradient, area, y), x);
      Floats t = kind == GradientKindAxial    ? u
                 : kind == GradientKindRadial ? __builtin_elementwise_sqrt(u * u + v * v)
                                              : turns(u, v);
      Lanes pixels = gather(ramp, to_ints(clamp(t, 0, 1) * (float)(rampCount - 1) + 0.5f));
      store_some(row + x, over(pixels, load(row + x)), area.width - x);
    }
  }
}
