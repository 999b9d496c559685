// A rounded rectangle and its border by signed distance. Upright straight edges get their exact coverage.
//
// From a pixel's place to its colour is one long chain of steps that each wait for the last. So the work is done in
// short passes over a batch, whose turns the processor can overlap.
#include "lanes.h"

#define BATCH 64

/// Eight pixels of a row, and where the first lies in the shape.
typedef struct {
  uint32_t *pixels;
  ptrdiff_t remaining;
  float u, v;
} Octet;

/// How much of a pixel, at `distance` from the middle of a band, lies in it.
INLINE Floats band_coverage(Floats distance, float half, float most) { return clamp(half + 0.5f - distance, 0, most); }

/// How much of a pixel lies inside an arc. On an upright shape the pixel's square is cut exactly by the arc's tangent;
/// on a turned one, a ramp one pixel wide is used, as for its straight edges.
INLINE Floats arc_coverage(Floats fromCenter, float radius, Floats dx, Floats dy, bool isUpright) {
  Floats inside = radius - fromCenter;
  if (!isUpright || !__builtin_reduce_or((magnitude(inside) < 0.75f) & (dx > 0) & (dy > 0)))
    return greater(inside + 0.5f, 0);
  Floats along = greater(greater(dx, dy) / fromCenter, 0.7f), across = greater(lesser(dx, dy) / fromCenter, 1e-6f);
  Floats depth = lesser(magnitude(inside), (along + across) / 2), intoCorner = greater(depth - (along - across) / 2, 0);
  Floats half = (depth - intoCorner * intoCorner / (2 * across)) / along;
  return choose_floats(inside > 0, 0.5f + half, greater(0.5f - half, 0));
}

/// How much of each pixel lies inside the outer edge, and inside the border.
INLINE void cover(const Octet *octets, int count, RoundedRectPaint p, bool isUpright, Floats *outer, Floats *inner) {
  const float innerWidth = fmaxf(p.halfWidth - p.borderWidth, 0), innerHeight = fmaxf(p.halfHeight - p.borderWidth, 0);
  // A band thinner than a pixel never covers one wholly.
  const float most[4] = {fminf(2 * p.halfWidth, 1), fminf(2 * p.halfHeight, 1), fminf(2 * innerWidth, 1),
                         fminf(2 * innerHeight, 1)};
  // The inner and outer arcs share their centres. An arc under half a pixel is left square.
  const float outerArc = p.radius >= 0.5f ? p.radius : INFINITY;
  const float innerArc = p.radius - p.borderWidth >= 0.5f ? p.radius - p.borderWidth : INFINITY;
  const Floats uSteps = to_floats(LANE_INDICES) * (float)p.toShape.a;
  const Floats vSteps = to_floats(LANE_INDICES) * (float)p.toShape.b;

  for (int i = 0; i < count; i++) {
    Floats across = magnitude(octets[i].u + uSteps), down = magnitude(octets[i].v + vSteps);
    Floats dx = greater(across - (p.halfWidth - p.radius), 0), dy = greater(down - (p.halfHeight - p.radius), 0);
    Floats fromArcCenter = __builtin_elementwise_sqrt(dx * dx + dy * dy);
    Floats box = band_coverage(across, p.halfWidth, most[0]) * band_coverage(down, p.halfHeight, most[1]);
    outer[i] = lesser(box, arc_coverage(fromArcCenter, outerArc, dx, dy, isUpright));
    if (p.border == 0) continue;
    box = band_coverage(across, innerWidth, most[2]) * band_coverage(down, innerHeight, most[3]);
    inner[i] = lesser(box, arc_coverage(fromArcCenter, innerArc, dx, dy, isUpright));
  }
}

INLINE void paint_batch(const Octet *octets, int count, RoundedRectPaint p) {
  Floats outer[BATCH], inner[BATCH];
  if (p.toShape.a == 0 || p.toShape.b == 0) {
    cover(octets, count, p, true, outer, inner);
  } else {
    cover(octets, count, p, false, outer, inner);
  }

  Lanes ring[BATCH], fill[BATCH];
  const float borderAlpha = (p.border >> 24) / 255.0f;
  for (int i = 0; i < count && p.border != 0; i++) {
    ring[i] = to_level(greater(outer[i] - inner[i], 0));
    fill[i] = (Lanes)to_ints(outer[i] * (255.0f - borderAlpha * to_floats((Ints)ring[i])) + 0.5f);
  }

  for (int i = 0; i < count; i++) {
    Lanes backdrop = load(octets[i].pixels), result;
    if (p.masks) {
      result = scale(backdrop, to_level(outer[i]));
    } else if (p.border == 0) {
      result = over(scale(p.fill, to_level(outer[i])), backdrop);
    } else {
      result = over(combine(p.fill, fill[i], p.border, ring[i]), backdrop);
    }
    store(octets[i].pixels, choose(LANE_INDICES < (int32_t)octets[i].remaining, result, backdrop));
  }
}

KERNEL(pixels_rounded_rect, (area, paint), PixelArea area, const RoundedRectPaint *paint) {
  const RoundedRectPaint p = *paint;
  Octet octets[BATCH];
  int count = 0;
  for (ptrdiff_t y = 0; y < area.height; y++) {
    Ramp u = ramp_u(p.toShape, area, y), v = ramp_v(p.toShape, area, y);
    ptrdiff_t x = 0, end = area.width;
    if (!p.masks) {
      narrow(u, -p.halfWidth - 0.5, p.halfWidth + 0.5, &x, &end);
      narrow(v, -p.halfHeight - 0.5, p.halfHeight + 0.5, &x, &end);
    }
    for (; x < end; x += 8) {
      __builtin_prefetch(row_of(area, y) + x + 7);
      octets[count++] = (Octet){row_of(area, y) + x, area.width - x, u.start + u.step * x, v.start + v.step * x};
      if (count < BATCH) continue;
      paint_batch(octets, count, p);
      count = 0;
    }
  }
  paint_batch(octets, count, p);
}
