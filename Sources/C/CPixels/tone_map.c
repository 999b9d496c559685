#include "rgb.h"

/// The pixels of one pass. Each step is a short loop, so that the processor works on many vectors at once.
enum { run = 256 };
#define EACH_VECTOR for (ptrdiff_t i = 0; i < (count + 7) / 8; i++)

typedef struct {
  Floats r[run / 8], g[run / 8], b[run / 8];
} Lights;

INLINE void look_up_light(Lights *restrict lights, const uint32_t *samples, ptrdiff_t count, bool isWide,
                          const float *light) {
#define LIGHT(c) \
  light[isWide ? ((const uint16_t *)samples)[4 * x + c] >> 4 : ((const uint8_t *)samples)[4 * x + c] * 257 >> 4]
#pragma clang loop vectorize(disable) unroll_count(4)
  for (ptrdiff_t x = 0; x < count; x++) {
    ((float *)lights->b)[x] = LIGHT(0);
    ((float *)lights->g)[x] = LIGHT(1);
    ((float *)lights->r)[x] = LIGHT(2);
  }
}

INLINE Floats fourth_power(Floats value) { return (value * value) * (value * value); }

/// A step of Newton's method towards the inverse of a fifth root, which needs no division.
INLINE Floats improved(Floats guess, Floats value) {
  return guess * (1.2f - (0.2f * value * guess) * fourth_power(guess));
}

/// HLG's factor from scene light to a display's, which is the fifth root of the luminance.
INLINE void display_gain(Floats *restrict gain, const Lights *l, ptrdiff_t count, float displayPeak) {
  Floats luminance[run / 8];
  EACH_VECTOR luminance[i] = greater(0.2627f * l->r[i] + 0.6780f * l->g[i] + 0.0593f * l->b[i], 1e-12f);
  // A float's bits are nearly its logarithm, which gives a guess within 4%.
  EACH_VECTOR gain[i] = improved((Floats)(1277970000 - to_ints(to_floats((Ints)luminance[i]) * 0.2f)), luminance[i]);
  EACH_VECTOR gain[i] = displayPeak * luminance[i] * fourth_power(improved(gain[i], luminance[i]));
}

/// The factor that leaves light below half of white as it is, and bends all above towards white.
INLINE Floats shoulder(Floats peak) {
  const Floats inverse = 1 / greater(peak, 0.5f);
  return (1 - 0.25f * inverse) * inverse;
}

/// Writes one channel, whose share of red, green and blue lies at every fourth of `weights`.
INLINE void encode_channel(uint8_t *restrict bytes, const Lights *l, const Floats *gain, ptrdiff_t count,
                           const float *weights, const uint8_t *encoding) {
  Ints shown[run / 8];
  EACH_VECTOR {
    const Floats light = (weights[0] * l->r[i] + weights[4] * l->g[i] + weights[8] * l->b[i]) * gain[i];
    shown[i] = MIN(MAX(to_ints(light + 0.5f), (Ints)0), (Ints)PIXELS_FULL_LIGHT);
  }
#pragma clang loop vectorize(disable) unroll_count(8)
  for (ptrdiff_t x = 0; x < count; x++) bytes[4 * x] = encoding[((const uint32_t *)shown)[x]];
}

KERNEL(pixels_tone_map, (pixels, samples, width, isWide, light, displayPeak, matrix, encoding), uint32_t *pixels,
       const uint32_t *samples, ptrdiff_t width, bool isWide, const float *light, float displayPeak,
       const float *matrix, const uint8_t *encoding) {
  Lights l = {0};
  Floats gain[run / 8];
  for (ptrdiff_t start = 0; start < width; start += run) {
    const ptrdiff_t count = MIN((ptrdiff_t)run, width - start);
    // These pixels bring the alpha.
    if (isWide) {
      look_up_light(&l, samples + 2 * start, count, true, light);
      for (ptrdiff_t x = start; x < start + count; x++) pixels[x] = samples[2 * x + 1];
    } else {
      look_up_light(&l, samples + start, count, false, light);
      memcpy(pixels + start, samples + start, 4 * count);
    }
    EACH_VECTOR gain[i] = 1;
    if (displayPeak > 0) display_gain(gain, &l, count, displayPeak);
    // One factor for all three keeps the hue.
    EACH_VECTOR gain[i] *= PIXELS_FULL_LIGHT * shoulder(gain[i] * most((Rgb){l.r[i], l.g[i], l.b[i]}));
    for (int c = 0; c < 3; c++)
      encode_channel((uint8_t *)(pixels + start) + 2 - c, &l, gain, count, matrix + c, encoding);
  }
}
