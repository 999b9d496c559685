// The formulas of W3C's Compositing and Blending, on encoded values.
#include "rgb.h"

INLINE Floats screen(Floats s, Floats b) { return s + b - s * b; }
INLINE Floats hard_light(Floats s, Floats b) {
  return choose_floats(s <= 0.5f, 2.0f * s * b, screen(2.0f * s - 1.0f, b));
}

// A division by zero gives infinity, which the minimum takes care of.
INLINE Floats color_dodge(Floats s, Floats b) { return choose_floats(b <= 0.0f, 0.0f, lesser(b / (1.0f - s), 1.0f)); }
INLINE Floats color_burn(Floats s, Floats b) { return 1.0f - color_dodge(1.0f - s, 1.0f - b); }

INLINE Floats soft_light(Floats s, Floats b) {
  Floats root;
  for (int lane = 0; lane < 8; lane++) root[lane] = __builtin_sqrtf(b[lane]);
  Floats lifted = choose_floats(b <= 0.25f, ((16.0f * b - 12.0f) * b + 4.0f) * b, root);
  return b + (2.0f * s - 1.0f) * choose_floats(s <= 0.5f, b * (1.0f - b), lifted - b);
}

INLINE Floats luminosity(Rgb c) { return 0.3f * c.r + 0.59f * c.g + 0.11f * c.b; }
INLINE Floats saturation(Rgb c) { return most(c) - least(c); }

/// Moves a colour to a luminosity, and then towards grey as far as it has left the range.
INLINE Rgb with_luminosity(Rgb c, Floats wanted) {
  Floats own = luminosity(c);
  Floats below = own - least(c);
  Floats above = most(c) - own;
  Floats kept = lesser(choose_floats(below > wanted, wanted / below, 1.0f),
                       choose_floats(above > 1.0f - wanted, (1.0f - wanted) / above, 1.0f));
  kept = clamp(kept, 0, 1);
  return EACH(c, c, wanted + (s - own) * kept);
}

INLINE Rgb with_saturation(Rgb c, Floats wanted) {
  Floats low = least(c);
  Floats factor = choose_floats(saturation(c) > 0.0f, wanted / saturation(c), 0.0f);
  return EACH(c, c, (s - low) * factor);
}

/// The colour where both are opaque.
INLINE Rgb mixed(BlendKind kind, Rgb source, Rgb backdrop) {
  // clang-format off
  switch (kind) {
    case BlendKindMultiply: return EACH(source, backdrop, s * b);
    case BlendKindScreen: return EACH(source, backdrop, screen(s, b));
    case BlendKindOverlay: return EACH(source, backdrop, hard_light(b, s));
    case BlendKindDarken: return EACH(source, backdrop, lesser(s, b));
    case BlendKindLighten: return EACH(source, backdrop, greater(s, b));
    case BlendKindColorDodge: return EACH(source, backdrop, color_dodge(s, b));
    case BlendKindColorBurn: return EACH(source, backdrop, color_burn(s, b));
    case BlendKindHardLight: return EACH(source, backdrop, hard_light(s, b));
    case BlendKindSoftLight: return EACH(source, backdrop, soft_light(s, b));
    case BlendKindDifference: return EACH(source, backdrop, magnitude(s - b));
    case BlendKindExclusion: return EACH(source, backdrop, s + b - 2.0f * s * b);
    case BlendKindHue: return with_luminosity(with_saturation(source, saturation(backdrop)), luminosity(backdrop));
    case BlendKindSaturation: return with_luminosity(with_saturation(backdrop, saturation(source)), luminosity(backdrop));
    case BlendKindColor: return with_luminosity(source, luminosity(backdrop));
    case BlendKindLuminosity: return with_luminosity(backdrop, luminosity(source));
    default: return source;
  }
  // clang-format on
}

/// Dividing, not multiplying by a reciprocal, keeps a full component at exactly 1.
INLINE Rgb straight(Lanes pixels) {
  Rgb levels = levels_of(pixels);
  Floats alpha = greater(channel(pixels, 24), 1.0f);
  return EACH(levels, levels, lesser(s / alpha, 1.0f));
}

INLINE Lanes blended(BlendKind kind, Lanes sourcePixels, Lanes backdropPixels, float opacity) {
  Floats sa = channel(sourcePixels, 24) / 255.0f * opacity;
  Floats ba = channel(backdropPixels, 24) / 255.0f;
  Rgb source = straight(sourcePixels);
  Rgb backdrop = straight(backdropPixels);
  Floats sum = lesser(sa + ba, 1.0f);
// Porter and Duff's operators keep a share of the source and one of the backdrop.
#define KEEPING(fromSource, fromBackdrop) \
  packed(EACH(source, backdrop, s *sa *(fromSource) + b * ba * (fromBackdrop)), sa *(fromSource) + ba * (fromBackdrop))
  switch (kind) {
    case BlendKindDestinationOver:
      return KEEPING(1.0f - ba, 1.0f);
    case BlendKindXor:
      return KEEPING(1.0f - ba, 1.0f - sa);
    case BlendKindCopy:
      return KEEPING(1.0f, 0.0f);
    case BlendKindSourceIn:
      return KEEPING(ba, 0.0f);
    case BlendKindSourceOut:
      return KEEPING(1.0f - ba, 0.0f);
    case BlendKindDestinationAtop:
      return KEEPING(1.0f - ba, sa);
    case BlendKindPlusLighter:
      return packed(EACH(source, backdrop, s * sa + b * ba), sum);
    case BlendKindPlusDarker:
      return packed(EACH(source, backdrop, sum - (1.0f - s) * sa - (1.0f - b) * ba), sum);
    case BlendKindDestinationOut:
      return KEEPING(0.0f, 1.0f - sa);
    case BlendKindDestinationIn:
      return KEEPING(0.0f, sa);
    case BlendKindSourceAtop:
      return packed(EACH(source, backdrop, (s * sa + b * (1.0f - sa)) * ba), ba);
    default: {
      Rgb both = mixed(kind, source, backdrop);
      Rgb shown = EACH(source, both, s + (b - s) * ba);
      return packed(EACH(shown, backdrop, s * sa + b * ba * (1.0f - sa)), screen(sa, ba));
    }
  }
}

KERNEL(pixels_blend, (area, source, kind, opacity), PixelArea area, PixelArea source, BlendKind kind, float opacity) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    uint32_t *from = row_of(source, y);
    for (ptrdiff_t x = 0; x < area.width; x += 8)
      store_some(row + x, blended(kind, load(from + x), load(row + x), opacity), area.width - x);
  }
}
