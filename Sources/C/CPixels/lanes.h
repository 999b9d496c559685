// Eight pixels as one vector, in the compiler's portable vector types.
#pragma once
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pixels.h"

// A fused multiply-add rounds differently, and only some processors have one.
#pragma clang fp contract(off)
// Vectors only pass between inlined functions, so their calling convention does not matter.
#pragma clang diagnostic ignored "-Wpsabi"

#define INLINE static inline __attribute__((always_inline))

typedef uint32_t Lanes __attribute__((ext_vector_type(8)));
typedef int32_t Ints __attribute__((ext_vector_type(8)));
typedef float Floats __attribute__((ext_vector_type(8)));
typedef uint16_t Halves __attribute__((ext_vector_type(16)));
typedef uint8_t Bytes __attribute__((ext_vector_type(32)));
typedef uint8_t EightBytes __attribute__((ext_vector_type(8)));
typedef uint8_t FourBytes __attribute__((ext_vector_type(4)));

/// Defines `name` from the body that follows, compiled for the baseline and, on x86, for AVX2 and AVX-512. Vectors keep
/// their width under AVX-512, and gain its registers and masks.
#if defined(__x86_64__)
extern enum PixelsProcessor { PixelsBaseline, PixelsAVX2, PixelsAVX512 } pixels_processor;
#define FOR_AVX2 __attribute__((target("avx2")))
#define FOR_AVX512 __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq")))
#define KERNEL(name, arguments, ...)                                                \
  INLINE void name##_body(__VA_ARGS__);                                             \
  FOR_AVX2 static void name##_avx2(__VA_ARGS__) { name##_body arguments; }          \
  FOR_AVX512 static void name##_avx512(__VA_ARGS__) { name##_body arguments; }      \
  void name(__VA_ARGS__) {                                                          \
    if (pixels_processor == PixelsAVX512) return name##_avx512 arguments;           \
    pixels_processor == PixelsAVX2 ? name##_avx2 arguments : name##_body arguments; \
  }                                                                                 \
  INLINE void name##_body(__VA_ARGS__)
#else
#define KERNEL(name, arguments, ...) void name(__VA_ARGS__)
#endif

#define MIN(a, b) __builtin_elementwise_min(a, b)
#define MAX(a, b) __builtin_elementwise_max(a, b)
#define LANE_INDICES ((Ints){0, 1, 2, 3, 4, 5, 6, 7})

INLINE uint32_t *row_of(PixelArea area, ptrdiff_t y) { return area.pixels + y * area.stride; }

INLINE Lanes load(const void *from) {
  Lanes lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

INLINE void store(void *to, Lanes lanes) { memcpy(to, &lanes, sizeof lanes); }

INLINE Lanes choose(Ints condition, Lanes yes, Lanes no) { return ((Lanes)condition & yes) | (~(Lanes)condition & no); }

/// Stores the lanes that fall within the `remaining` pixels of a row.
INLINE void store_some(uint32_t *to, Lanes lanes, ptrdiff_t remaining) {
  store(to, remaining >= 8 ? lanes : choose(LANE_INDICES < (int32_t)remaining, lanes, load(to)));
}

INLINE Lanes gather(const uint32_t *from, Ints at) {
  return (Lanes){from[at.s0], from[at.s1], from[at.s2], from[at.s3],
                 from[at.s4], from[at.s5], from[at.s6], from[at.s7]};
}

INLINE Floats to_floats(Ints ints) { return __builtin_convertvector(ints, Floats); }
INLINE Ints to_ints(Floats floats) { return __builtin_convertvector(floats, Ints); }
INLINE Floats choose_floats(Ints condition, Floats yes, Floats no) {
  return (Floats)choose(condition, (Lanes)yes, (Lanes)no);
}

/// With NaN for `a`, both give `b`. That makes every clamped value safe to use as an index.
INLINE Floats lesser(Floats a, Floats b) { return choose_floats(a < b, a, b); }
INLINE Floats greater(Floats a, Floats b) { return choose_floats(a > b, a, b); }
INLINE Floats clamp(Floats value, float low, float high) { return lesser(greater(value, low), high); }
INLINE Floats magnitude(Floats value) { return __builtin_elementwise_abs(value); }

/// A fraction as a level from 0 to 255.
INLINE Lanes to_level(Floats fraction) { return (Lanes)to_ints(fraction * 255.0f + 0.5f); }

// Arithmetic splits pixels into their blue and red, and their green and alpha, with 16 bits for each.
INLINE Halves even(Lanes pixels) { return (Halves)pixels & (uint16_t)0xFF; }
INLINE Halves odd(Lanes pixels) { return (Halves)pixels >> (uint16_t)8; }
INLINE Halves twice(Lanes factor) { return (Halves)(factor | factor << 16); }

/// Joins channels that are in 256ths, rounding down.
INLINE Lanes join(Halves even, Halves odd) { return (Lanes)(even >> (uint16_t)8 | (odd & (uint16_t)0xFF00)); }

/// Joins channels that are in 255ths, rounding to the nearest.
INLINE Lanes join_255ths(Halves even, Halves odd) {
  even += (uint16_t)128;
  odd += (uint16_t)128;
  return join(even + (even >> (uint16_t)8), odd + (odd >> (uint16_t)8));
}

INLINE Lanes scale(Lanes pixels, Lanes level) {
  return join_255ths(even(pixels) * twice(level), odd(pixels) * twice(level));
}

/// a × aLevel + b × bLevel.
INLINE Lanes combine(Lanes a, Lanes aLevel, Lanes b, Lanes bLevel) {
  return join_255ths(even(a) * twice(aLevel) + even(b) * twice(bLevel),
                     odd(a) * twice(aLevel) + odd(b) * twice(bLevel));
}

/// A weighted mean, with weights that sum to 256.
INLINE Lanes mean3(Lanes a, Halves wa, Lanes b, Halves wb, Lanes c, Halves wc) {
  return join(even(a) * wa + even(b) * wb + even(c) * wc + (uint16_t)128,
              odd(a) * wa + odd(b) * wb + odd(c) * wc + (uint16_t)128);
}

INLINE Lanes mean2(Lanes a, Lanes b, Halves wb) { return mean3(a, (uint16_t)256 - wb, b, wb, 0, 0); }

INLINE Lanes over(Lanes source, Lanes backdrop) { return source + scale(backdrop, 255 - (source >> 24)); }

/// Lays a colour on eight pixels, or takes it from them, as far as `level` says.
INLINE void paint(uint32_t *to, Lanes level, uint32_t color, bool erases, ptrdiff_t remaining) {
  const Lanes source = scale(color, level), under = load(to);
  store_some(to, erases ? scale(under, 255 - (source >> 24)) : over(source, under), remaining);
}

/// A coordinate along one row of pixel centres: its value at the area's first pixel, and its step.
typedef struct {
  double start, step;
} Ramp;

INLINE Ramp ramp_u(PixelMap m, PixelArea area, ptrdiff_t y) {
  return (Ramp){(area.x + 0.5) * m.a + (area.y + y + 0.5) * m.c + m.tx, m.a};
}
INLINE Ramp ramp_v(PixelMap m, PixelArea area, ptrdiff_t y) {
  return (Ramp){(area.x + 0.5) * m.b + (area.y + y + 0.5) * m.d + m.ty, m.b};
}

INLINE Floats ramp_at(Ramp ramp, ptrdiff_t x) {
  return (float)(ramp.start + ramp.step * x) + to_floats(LANE_INDICES) * (float)ramp.step;
}

/// Narrows the columns [*first, *end) to those where a ramp may lie between `low` and `high`.
INLINE void narrow(Ramp ramp, double low, double high, ptrdiff_t *first, ptrdiff_t *end) {
  if (fabs(ramp.step) < 1e-12) return;
  // The step is the same on every row, so this division leaves the loop.
  double perStep = 1 / ramp.step;
  double a = (low - ramp.start) * perStep, b = (high - ramp.start) * perStep;
  double from = a < b ? a : b, to = (a < b ? b : a) + 1;
  if (from > *first) *first = from < *end ? (ptrdiff_t)from : *end;
  if (to < *end) *end = to > *first ? (ptrdiff_t)to : *first;
}
