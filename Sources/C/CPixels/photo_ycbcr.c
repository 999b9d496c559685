// A photo's planes as libheif 1.15 converts them, which is what stored goldens hold: the nearest chroma, and its
// constants.
#include "lanes.h"

INLINE Floats samples_at(const uint8_t *row, ptrdiff_t x, bool isHalved) {
  if (isHalved) {
    FourBytes bytes;
    memcpy(&bytes, row + (x >> 1), 4);
    return to_floats(__builtin_convertvector(bytes.s00112233, Ints));
  }
  EightBytes bytes;
  memcpy(&bytes, row + x, 8);
  return to_floats(__builtin_convertvector(bytes, Ints));
}

INLINE Lanes rounded(Floats level) { return (Lanes)MIN(MAX(to_ints(level + 0.5f), (Ints)0), (Ints)255); }

KERNEL(pixels_from_photo_planes, (area, planes), PixelArea area, const PhotoPlanes *planes) {
  const PhotoPlanes p = *planes;
  for (ptrdiff_t y = 0; y < area.height; y++) {
    const uint8_t *lumas = p.rows[0] + y * p.strides[0];
    const uint8_t *blues = p.rows[1] + (y >> p.isHalvedDown) * p.strides[1];
    const uint8_t *reds = p.rows[2] + (y >> p.isHalvedDown) * p.strides[2];
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Floats luma = samples_at(lumas, x, false);
      Floats blue = samples_at(blues, x, p.isHalvedAcross) - 128, red = samples_at(reds, x, p.isHalvedAcross) - 128;
      if (!p.isFullRange) {
        luma = (luma - 16) * 1.1689f;
        blue *= 1.1429f;
        red *= 1.1429f;
      }
      Lanes green = rounded(luma + p.blueToGreen * blue + p.redToGreen * red);
      store(row_of(area, y) + x,
            0xFF000000 | rounded(luma + p.redToRed * red) << 16 | green << 8 | rounded(luma + p.blueToBlue * blue));
    }
  }
}
