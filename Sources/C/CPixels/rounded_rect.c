// A rounded rectangle and its border by signed distance. Upright straight edges get their exact coverage.
#include "lanes.h"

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

INLINE void paint_rounded_rect(PixelArea area, RoundedRectPaint p, bool isUpright) {
  const float innerWidth = fmaxf(p.halfWidth - p.borderWidth, 0), innerHeight = fmaxf(p.halfHeight - p.borderWidth, 0);
  // A band thinner than a pixel never covers one wholly.
  const float most[4] = {fminf(2 * p.halfWidth, 1), fminf(2 * p.halfHeight, 1), fminf(2 * innerWidth, 1),
                         fminf(2 * innerHeight, 1)};
  // The inner and outer arcs share their centres. An arc under half a pixel is left square.
  const float outerArc = p.radius >= 0.5f ? p.radius : INFINITY;
  const float innerArc = p.radius - p.borderWidth >= 0.5f ? p.radius - p.borderWidth : INFINITY;
  const float borderAlpha = (p.border >> 24) / 255.0f;

  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    Ramp u = ramp_u(p.toShape, area, y), v = ramp_v(p.toShape, area, y);
    ptrdiff_t x = 0, end = area.width;
    if (!p.masks) {
      narrow(u, -p.halfWidth - 0.5, p.halfWidth + 0.5, &x, &end);
      narrow(v, -p.halfHeight - 0.5, p.halfHeight + 0.5, &x, &end);
    }
    for (; x < end; x += 8) {
      Floats across = magnitude(ramp_at(u, x)), down = magnitude(ramp_at(v, x));
      Floats dx = greater(across - (p.halfWidth - p.radius), 0), dy = greater(down - (p.halfHeight - p.radius), 0);
      Floats fromArcCenter = __builtin_elementwise_sqrt(dx * dx + dy * dy);
      Floats outer = band_coverage(across, p.halfWidth, most[0]) * band_coverage(down, p.halfHeight, most[1]);
      outer = lesser(outer, arc_coverage(fromArcCenter, outerArc, dx, dy, isUpright));
      Lanes backdrop = load(row + x), result;
      if (p.masks) {
        result = scale(backdrop, to_level(outer));
      } else if (p.border == 0) {
        result = over(scale(p.fill, to_level(outer)), backdrop);
      } else {
        Floats inner = band_coverage(across, innerWidth, most[2]) * band_coverage(down, innerHeight, most[3]);
        inner = lesser(inner, arc_coverage(fromArcCenter, innerArc, dx, dy, isUpright));
        Lanes ring = to_level(greater(outer - inner, 0));
        Lanes fillShowing = (Lanes)to_ints(outer * (255.0f - borderAlpha * to_floats((Ints)ring)) + 0.5f);
        result = over(combine(p.fill, fillShowing, p.border, ring), backdrop);
      }
      store_some(row + x, result, area.width - x);
    }
  }
}

KERNEL(pixels_rounded_rect, (area, paint), PixelArea area, const RoundedRectPaint *paint) {
  if (paint->toShape.a == 0 || paint->toShape.b == 0) {
    paint_rounded_rect(area, *paint, true);
  } else {
    paint_rounded_rect(area, *paint, false);
  }
}
