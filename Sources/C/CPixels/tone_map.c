#include "rgb.h"

/// The factor that leaves light below half of white as it is, and bends all above towards white.
INLINE Floats shoulder(Floats peak) {
  const Floats inverse = 1 / greater(peak, 0.5f);
  return choose_floats(peak <= 0.5f, 1, (1 - 0.25f * inverse) * inverse);
}

/// Newton's method finds the root's inverse without dividing, from a guess that is within 4%.
INLINE Floats fifth_root(Floats value) {
  value = greater(value, 1e-12f);
  Floats inverse = (Floats)(1277970000 - to_ints(to_floats((Ints)value) * 0.2f));
  for (int i = 0; i < 2; i++) inverse *= 1.2f - 0.2f * value * inverse * (inverse * inverse) * (inverse * inverse);
  return value * (inverse * inverse) * (inverse * inverse);
}

/// The pixels of one pass. Looking up tables apart from the arithmetic leaves that in whole vectors.
enum { run = 256 };

KERNEL(pixels_tone_map, (pixels, samples, count, isWide, light, displayPeak, matrix, encoding), uint32_t *pixels,
       const uint32_t *samples, ptrdiff_t count, bool isWide, const float *light, float displayPeak,
       const float *matrix, const uint8_t *encoding) {
  float lights[3][run] = {0};
  int32_t shown[3][run];
  for (ptrdiff_t start = 0; start < count; start += run) {
    const ptrdiff_t length = MIN((ptrdiff_t)run, count - start);
    const uint16_t *wide = (const uint16_t *)samples + (isWide ? 4 * start : 0);
    const uint8_t *narrow = (const uint8_t *)samples + 4 * start;
    for (ptrdiff_t x = 0; x < length; x++)
      for (int c = 0; c < 3; c++) lights[c][x] = light[(isWide ? wide[4 * x + c] : narrow[4 * x + c] * 257) >> 4];
    for (ptrdiff_t x = 0; x < length; x += 8) {
      const Rgb in = {(Floats)load(lights[2] + x), (Floats)load(lights[1] + x), (Floats)load(lights[0] + x)};
      Floats gain = displayPeak > 0 ? displayPeak * fifth_root(0.2627f * in.r + 0.6780f * in.g + 0.0593f * in.b) : 1;
      // One factor for all three keeps the hue.
      gain *= shoulder(gain * most(in));
      for (int c = 0; c < 3; c++) {
        const Floats out = (matrix[c] * in.r + matrix[4 + c] * in.g + matrix[8 + c] * in.b) * gain;
        store(shown[c] + x, (Lanes)to_ints(clamp(out, 0, 1) * (float)PIXELS_FULL_LIGHT + 0.5f));
      }
    }
    for (ptrdiff_t x = 0; x < length; x++) {
      const uint32_t alpha = isWide ? wide[4 * x + 3] >> 8 : narrow[4 * x + 3];
      pixels[start + x] =
          alpha << 24 | encoding[shown[0][x]] << 16 | encoding[shown[1][x]] << 8 | encoding[shown[2][x]];
    }
  }
}
