// Draws an image under an affine map, through a box filter of one to two source pixels. At one, that is bilinear.
#include "lanes.h"

/// The three source pixels along one axis that a box can touch, and their weights in 256ths.
typedef struct {
  Ints first, second, third;
  Lanes firstWeight, secondWeight, thirdWeight;
} Taps;

INLINE Taps taps_at(Floats center, float box, ptrdiff_t count, bool isNearest) {
  // Shifted by 2, so that truncating rounds down.
  center = clamp(center, -1, count + 1) + 2;
  if (isNearest) center = to_floats(to_ints(center)) + 0.5f;
  Floats start = center - box / 2;
  Ints first = to_ints(start);
  Floats into = start - to_floats(first);
  Lanes firstWeight = (Lanes)to_ints((1 - into) * (256 / box) + 0.5f);
  Lanes thirdWeight = (Lanes)to_ints(greater(into + (box - 2), 0) * (256 / box) + 0.5f);
  Ints last = (int32_t)count - 1, none = 0;
  return (Taps){MIN(MAX(first - 2, none), last),
                MIN(MAX(first - 1, none), last),
                MIN(first, last),
                firstWeight,
                256 - firstWeight - thirdWeight,
                thirdWeight};
}

/// The three taps of one source row.
typedef struct {
  Lanes first, second, third;
} Run;

INLINE Run gather_run(const uint32_t *pixels, Ints row, Taps t, bool hasThird) {
  return (Run){gather(pixels, row + t.first), gather(pixels, row + t.second),
               hasThird ? gather(pixels, row + t.third) : 0};
}

/// Whether no tap has been moved in from beyond the image's edge.
INLINE bool lie_side_by_side(Taps t) { return __builtin_reduce_and(t.third - t.first == 2); }

/// Taps that lie side by side take one load for each lane, and are then transposed.
INLINE Run load_run(const uint32_t *pixels, Ints at) {
  typedef uint32_t Four __attribute__((ext_vector_type(4), aligned(4)));
#define PAIR(low, high) \
  __builtin_shufflevector(*(const Four *)(pixels + low), *(const Four *)(pixels + high), 0, 1, 2, 3, 4, 5, 6, 7)
  Lanes a = PAIR(at.s0, at.s4), b = PAIR(at.s1, at.s5), c = PAIR(at.s2, at.s6), d = PAIR(at.s3, at.s7);
  Lanes abFront = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
  Lanes cdFront = __builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13);
  Lanes abBack = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
  Lanes cdBack = __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15);
  return (Run){__builtin_shufflevector(abFront, cdFront, 0, 1, 8, 9, 4, 5, 12, 13),
               __builtin_shufflevector(abFront, cdFront, 2, 3, 10, 11, 6, 7, 14, 15),
               __builtin_shufflevector(abBack, cdBack, 0, 1, 8, 9, 4, 5, 12, 13)};
}

INLINE Lanes filter_run(Run run, Taps t, bool hasThird) {
  if (!hasThird) return mean2(run.first, run.second, twice(t.secondWeight));
  return mean3(run.first, twice(t.firstWeight), run.second, twice(t.secondWeight), run.third, twice(t.thirdWeight));
}

INLINE Lanes filter_across(const uint32_t *pixels, Ints row, Taps t, bool isInside, bool hasThird) {
  return filter_run(isInside ? load_run(pixels, row + t.first) : gather_run(pixels, row, t, hasThird), t, hasThird);
}

INLINE Lanes filter_box(PixelArea source, Taps across, Taps down, bool isInside, bool hasThird) {
  const int32_t stride = (int32_t)source.stride;
  // Inside the image the rows share their offsets, which then leave the vector only once.
  Ints top = down.first * stride;
  Lanes first = filter_across(source.pixels, top, across, isInside, hasThird);
  Lanes second = isInside ? filter_across(source.pixels + stride, top, across, true, hasThird)
                          : filter_across(source.pixels, down.second * stride, across, false, hasThird);
  Lanes third = !hasThird  ? 0
                : isInside ? filter_across(source.pixels + 2 * stride, top, across, true, true)
                           : filter_across(source.pixels, down.third * stride, across, false, true);
  return mean3(first, twice(down.firstWeight), second, twice(down.secondWeight), third, twice(down.thirdWeight));
}

/// How much of a pixel lies between two edges, where the coordinate changes by 1 / `perUnit` from pixel to pixel.
INLINE Floats edge_coverage(Floats at, float low, float high, float perUnit) {
  return clamp((at - low) * perUnit + 0.5f, 0, 1) - clamp((at - high) * perUnit + 0.5f, 0, 1);
}

INLINE void blend(uint32_t *to, Lanes pixels, Floats coverage, const Sampling *s, ptrdiff_t remaining) {
  Lanes level = (Lanes)to_ints(coverage * (float)s->alpha + 0.5f);
  if (__builtin_reduce_and(level) != 255) pixels = scale(pixels, level);
  if (s->isTinted) pixels = scale(s->tint, pixels >> 24);
  store_some(to, __builtin_reduce_and(pixels) >> 24 == 255 ? pixels : over(pixels, load(to)), remaining);
}

INLINE void sample_turned(PixelArea area, PixelArea source, const Sampling *s, bool hasThird) {
  const PixelMap m = s->toSource;
  const double uPerPixel = sqrt(m.a * m.a + m.c * m.c), vPerPixel = sqrt(m.b * m.b + m.d * m.d);
  for (ptrdiff_t y = 0; y < area.height; y++) {
    Ramp uRamp = ramp_u(m, area, y), vRamp = ramp_v(m, area, y);
    ptrdiff_t x = 0, end = area.width;
    narrow(uRamp, s->left - uPerPixel / 2, s->right + uPerPixel / 2, &x, &end);
    narrow(vRamp, s->top - vPerPixel / 2, s->bottom + vPerPixel / 2, &x, &end);
    for (; x < end; x += 8) {
      Floats u = ramp_at(uRamp, x), v = ramp_at(vRamp, x);
      Taps across = taps_at(u, s->boxWidth, source.width, s->isNearest),
           down = taps_at(v, s->boxHeight, source.height, s->isNearest);
      Lanes pixels = lie_side_by_side(across) && lie_side_by_side(down)
                         ? filter_box(source, across, down, true, hasThird)
                         : filter_box(source, across, down, false, hasThird);
      if (__builtin_reduce_or(pixels) == 0) continue;
      Floats coverage =
          edge_coverage(u, s->left, s->right, 1 / uPerPixel) * edge_coverage(v, s->top, s->bottom, 1 / vPerPixel);
      blend(row_of(area, y) + x, pixels, coverage, s, area.width - x);
    }
  }
}

enum { stripVectors = 160 };

/// The filter is separable here, so each source row is filtered across once, and kept while rows of the area need it.
INLINE void sample_upright_strip(PixelArea area, PixelArea source, const Sampling *s) {
  const PixelMap m = s->toSource;
  const ptrdiff_t vectors = (area.width + 7) / 8;
  Taps across[stripVectors];
  bool isInside[stripVectors];
  Floats acrossCoverage[stripVectors];
  Lanes filtered[3][stripVectors];
  int32_t held[3] = {-1, -1, -1};
  for (ptrdiff_t i = 0; i < vectors; i++) {
    Floats u = ramp_at(ramp_u(m, area, 0), 8 * i);
    across[i] = taps_at(u, s->boxWidth, source.width, s->isNearest);
    isInside[i] = lie_side_by_side(across[i]);
    acrossCoverage[i] = edge_coverage(u, s->left, s->right, 1 / fabs(m.a));
  }
  for (ptrdiff_t y = 0; y < area.height; y++) {
    Floats v = (float)ramp_v(m, area, y).start;
    Taps down = taps_at(v, s->boxHeight, source.height, s->isNearest);
    Floats downCoverage = edge_coverage(v, s->top, s->bottom, 1 / fabs(m.d));
    int32_t rows[3] = {down.first.s0, down.second.s0, down.thirdWeight.s0 ? down.third.s0 : down.second.s0};
    for (int k = 0; k < 3; k++) {
      if (held[rows[k] % 3] == rows[k]) continue;
      held[rows[k] % 3] = rows[k];
      for (ptrdiff_t i = 0; i < vectors; i++)
        filtered[rows[k] % 3][i] = filter_across(row_of(source, rows[k]), 0, across[i], isInside[i], s->boxWidth > 1);
    }
    const Lanes *first = filtered[rows[0] % 3], *second = filtered[rows[1] % 3], *third = filtered[rows[2] % 3];
    for (ptrdiff_t i = 0; i < vectors; i++) {
      Lanes pixels = mean3(first[i], twice(down.firstWeight), second[i], twice(down.secondWeight), third[i],
                           twice(down.thirdWeight));
      blend(row_of(area, y) + 8 * i, pixels, acrossCoverage[i] * downCoverage, s, area.width - 8 * i);
    }
  }
}

/// Whether each pixel of the area lies exactly on one of the image, as a clip's do at its own size.
INLINE bool is_copy(PixelArea area, PixelArea source, const Sampling *s, double left, double top) {
  const PixelMap m = s->toSource;
  const double slack = 1e-7, right = left + (double)area.width, bottom = top + (double)area.height;
  const double drift = (fabs(m.a - 1) + fabs(m.d - 1) + fabs(m.b) + fabs(m.c)) * (double)(area.width + area.height) +
                       fabs(ramp_u(m, area, 0).start - 0.5 - left) + fabs(ramp_v(m, area, 0).start - 0.5 - top);
  return drift < slack && s->boxWidth == 1 && s->boxHeight == 1 && !s->isTinted && left >= fmax(s->left - slack, 0) &&
         top >= fmax(s->top - slack, 0) && right <= fmin(s->right + slack, (double)source.width) &&
         bottom <= fmin(s->bottom + slack, (double)source.height);
}

KERNEL(pixels_sample, (area, source, sampling), PixelArea area, PixelArea source, const Sampling *sampling) {
  const Sampling s = *sampling;
  const double left = floor(ramp_u(s.toSource, area, 0).start), top = floor(ramp_v(s.toSource, area, 0).start);
  if (is_copy(area, source, &s, left, top)) {
    source.pixels = row_of(source, (ptrdiff_t)top) + (ptrdiff_t)left;
    pixels_over(area, source, s.alpha);
  } else if (s.toSource.b == 0 && s.toSource.c == 0) {
    for (ptrdiff_t x = 0; x < area.width; x += 8 * stripVectors) {
      ptrdiff_t width = MIN(area.width - x, (ptrdiff_t)8 * stripVectors);
      sample_upright_strip((PixelArea){area.pixels + x, area.stride, area.x + x, area.y, width, area.height}, source,
                           &s);
    }
  } else if (s.boxWidth > 1 || s.boxHeight > 1) {
    sample_turned(area, source, &s, true);
  } else {
    sample_turned(area, source, &s, false);
  }
}
