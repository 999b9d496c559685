// Eight colours as a vector for each component, from 0 to 1.
#pragma once
#include "lanes.h"

typedef struct {
  Floats r, g, b;
} Rgb;

/// An expression of `s` and `b`, for each component of two colours.
#define EACH(source, backdrop, expression)                                        \
  (Rgb) {                                                                         \
    ONE(source.r, backdrop.r, expression), ONE(source.g, backdrop.g, expression), \
        ONE(source.b, backdrop.b, expression)                                     \
  }
#define ONE(first, second, expression)                        \
  ({                                                          \
    __attribute__((unused)) Floats s = (first), b = (second); \
    expression;                                               \
  })

INLINE Floats channel(Lanes pixels, int shift) { return to_floats((Ints)(pixels >> shift & 255)); }
INLINE Rgb levels_of(Lanes pixels) { return (Rgb){channel(pixels, 16), channel(pixels, 8), channel(pixels, 0)}; }

INLINE Floats least(Rgb c) { return lesser(c.r, lesser(c.g, c.b)); }
INLINE Floats most(Rgb c) { return greater(c.r, greater(c.g, c.b)); }

/// Takes premultiplied components, and cuts them to their range.
INLINE Lanes packed(Rgb color, Floats alpha) {
  alpha = clamp(alpha, 0, 1);
  Rgb c = EACH(color, color, lesser(greater(s, 0.0f), alpha));
  return to_level(alpha) << 24 | to_level(c.r) << 16 | to_level(c.g) << 8 | to_level(c.b);
}
