#include "lanes.h"

typedef float Light __attribute__((ext_vector_type(4), aligned(4)));

/// The factor that leaves light below half of white as it is, and bends all above towards white.
INLINE float shoulder(float peak) { return peak <= 0.5f ? 1 : (1 - 0.25f / peak) / peak; }

void pixels_tone_map(uint32_t *pixels, const uint32_t *samples, ptrdiff_t count, bool isWide, const float *light,
                     float displayPeak, const float *matrix, const uint8_t *encoding) {
  const Light *columns = (const Light *)matrix;
  for (ptrdiff_t x = 0; x < count; x++) {
    uint16_t bgra[4];
    if (isWide) memcpy(bgra, samples + 2 * x, sizeof bgra);
    for (int c = 0; c < 4 && !isWide; c++) bgra[c] = (samples[x] >> 8 * c & 255) * 257;
    float blue = light[bgra[0] >> 4];
    float green = light[bgra[1] >> 4];
    float red = light[bgra[2] >> 4];
    float gain = displayPeak > 0 ? displayPeak * powf(0.2627f * red + 0.6780f * green + 0.0593f * blue, 0.2f) : 1;
    // One factor for all three keeps the hue.
    gain *= shoulder(gain * fmaxf(red, fmaxf(green, blue)));
    Light shown = (columns[0] * red + columns[1] * green + columns[2] * blue) * gain;
    shown = MIN(MAX(shown, (Light)0), (Light)1) * (float)PIXELS_FULL_LIGHT + 0.5f;
    pixels[x] = (uint32_t)(bgra[3] >> 8) << 24 | encoding[(int)shown.x] << 16 | encoding[(int)shown.y] << 8 |
                encoding[(int)shown.z];
  }
}
