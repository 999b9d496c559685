#include "rgb.h"

#define RUN 512

bool pixels_set_ycbcr_matrix(YCbCrPlanes *planes, int32_t matrix) {
  // Number 2 is an unstated matrix, for which photos use BT.601.
  static const float weights[10][2] = {
      [1] = {0.2126f, 0.0722f}, [2] = {0.299f, 0.114f}, [4] = {0.30f, 0.11f},    [5] = {0.299f, 0.114f},
      [6] = {0.299f, 0.114f},   [7] = {0.212f, 0.087f}, [9] = {0.2627f, 0.0593f}};
  if (matrix < 0 || matrix > 9 || weights[matrix][0] == 0) return false;
  planes->redWeight = weights[matrix][0];
  planes->blueWeight = weights[matrix][1];
  return true;
}

INLINE float sample_at(const void *row, ptrdiff_t index, bool isDeep) {
  return isDeep ? ((const uint16_t *)row)[index] : ((const uint8_t *)row)[index];
}

/// The row of a chroma plane that lies second nearest to a row of the picture.
INLINE ptrdiff_t further_row(const YCbCrPlanes *p, ptrdiff_t y) {
  return p->isHalvedDown ? MIN(MAX(y / 2 + (y % 2 ? 1 : -1), (ptrdiff_t)0), (p->height - 1) / 2) : y;
}

/// Reads a run of one chroma plane at full size. Halved samples lie on the even columns, and between the rows.
INLINE void chroma_run(float *restrict run, const YCbCrPlanes *p, int plane, ptrdiff_t x, ptrdiff_t y, ptrdiff_t count,
                       bool isDeep) {
  if (!p->rows[plane]) {
    for (ptrdiff_t i = 0; i < count; i++) run[i] = 1 << (p->bits - 1);
    return;
  }
  const uint8_t *near = p->rows[plane] + (y >> p->isHalvedDown) * p->strides[plane];
  const uint8_t *far = p->rows[plane] + further_row(p, y) * p->strides[plane];
  if (!p->isHalvedAcross) {
    for (ptrdiff_t i = 0; i < count; i++) run[i] = sample_at(near, x + i, isDeep);
    return;
  }
  ptrdiff_t known = MIN(count / 2 + 1, (p->width + 1) / 2 - x / 2);
  float row[RUN / 2 + 2];
  for (ptrdiff_t i = 0; i < known; i++)
    row[i] = 0.75f * sample_at(near, x / 2 + i, isDeep) + 0.25f * sample_at(far, x / 2 + i, isDeep);
  row[known] = row[known - 1];
  for (ptrdiff_t i = 0; i < (count + 1) / 2; i++) {
    run[2 * i] = row[i];
    run[2 * i + 1] = 0.5f * (row[i] + row[i + 1]);
  }
}

INLINE uint32_t level_of(float fraction, float top) {
  float level = fraction * top + 0.5f;
  return (int32_t)(level < 0 ? 0 : level > top ? top : level);
}

/// What a level of luma or chroma adds to each channel, which runs from 0 to 1.
typedef struct {
  float black, perLuma, toRed, toBlue, redInGreen, blueInGreen;
} Weights;

INLINE Ints widened(const uint8_t *from) {
  EightBytes bytes;
  memcpy(&bytes, from, sizeof bytes);
  return __builtin_convertvector(bytes, Ints);
}

/// Chroma is in eighths of a level about grey. Sums have 19 bits of fraction.
INLINE Lanes opaque_pixels(Ints luma, Ints blue, Ints red, Weights w) {
  const float one = 255 << 16;
  luma = (luma - (int32_t)w.black) * (int32_t)(8 * one * w.perLuma + 0.5f) + (1 << 18);
  const Ints r = luma + red * (int32_t)(one * w.toRed + 0.5f), b = luma + blue * (int32_t)(one * w.toBlue + 0.5f);
  const Ints g = luma - red * (int32_t)(one * w.toRed * w.redInGreen + 0.5f) -
                 blue * (int32_t)(one * w.toBlue * w.blueInGreen + 0.5f);
#define LEVEL(sum) (Lanes) MIN(MAX(sum >> 19, (Ints)0), (Ints)255)
  return 0xFF000000 | LEVEL(r) << 16 | LEVEL(g) << 8 | LEVEL(b);
}

/// Converts opaque 8-bit planes with halved chroma, which nearly all clips have. It gives the columns that it has done.
INLINE ptrdiff_t convert_common_row(uint32_t *restrict out, const YCbCrPlanes *p, ptrdiff_t y, Weights w) {
  typedef uint16_t Pairs __attribute__((ext_vector_type(8), aligned(1)));
  const uint8_t *lumas = p->rows[0] + y * p->strides[0], *near[2], *far[2];
  for (int c = 0; c < 2; c++) {
    near[c] = p->rows[c + 1] + (y >> p->isHalvedDown) * p->strides[c + 1];
    far[c] = p->rows[c + 1] + further_row(p, y) * p->strides[c + 1];
  }
  const ptrdiff_t end = (p->width - 1) / 16 * 16;
  for (ptrdiff_t x = 0; x < end; x += 16) {
#define CHROMA(c, at) (3 * widened(near[c] + x / 2 + at) + widened(far[c] + x / 2 + at) - 512)
    const Ints blue = CHROMA(0, 0), red = CHROMA(1, 0);
    const Ints pairs = __builtin_convertvector(*(const Pairs *)(lumas + x), Ints);
    const Lanes even = opaque_pixels(pairs & 255, 2 * blue, 2 * red, w);
    const Lanes odd = opaque_pixels(pairs >> 8, blue + CHROMA(0, 1), red + CHROMA(1, 1), w);
    store(out + x, __builtin_shufflevector(even, odd, 0, 8, 1, 9, 2, 10, 3, 11));
    store(out + x + 8, __builtin_shufflevector(even, odd, 4, 12, 5, 13, 6, 14, 7, 15));
  }
  return end;
}

INLINE void convert_row(uint32_t *restrict out, const YCbCrPlanes *p, ptrdiff_t y, bool isDeep, bool isWide) {
  float unit = 1 << (p->bits - 8), most = (1 << p->bits) - 1, top = isWide ? 65535 : 255;
  float black = p->isFullRange ? 0 : 16 * unit;
  float perLuma = 1 / (p->isFullRange ? most : 219 * unit), perChroma = 1 / (p->isFullRange ? most : 224 * unit);
  float toRed = 2 * (1 - p->redWeight) * perChroma, toBlue = 2 * (1 - p->blueWeight) * perChroma;
  float redInGreen = p->redWeight / (1 - p->redWeight - p->blueWeight);
  float blueInGreen = p->blueWeight / (1 - p->redWeight - p->blueWeight);
  const uint8_t *lumas = p->rows[0] + y * p->strides[0];
  float blues[RUN], reds[RUN];
  uint32_t alphas[RUN];
  const bool isCommon = !isDeep && !isWide && p->isHalvedAcross && p->rows[1] && p->rows[2] && !p->rows[3];
  const Weights weights = {black, perLuma, toRed, toBlue, redInGreen, blueInGreen};
  for (ptrdiff_t x = isCommon ? convert_common_row(out, p, y, weights) : 0; x < p->width; x += RUN) {
    ptrdiff_t count = MIN((ptrdiff_t)RUN, p->width - x);
    chroma_run(blues, p, 1, x, y, count, isDeep);
    chroma_run(reds, p, 2, x, y, count, isDeep);
    for (ptrdiff_t i = 0; i < count; i++) alphas[i] = isWide ? 65535 : 255;
    for (ptrdiff_t i = 0; i < (p->rows[3] ? count : 0); i++)
      alphas[i] = level_of(sample_at(p->rows[3] + y * p->strides[3], x + i, isDeep) / most, top);
    for (ptrdiff_t i = 0; i < count; i++) {
      float luma = (sample_at(lumas, x + i, isDeep) - black) * perLuma;
      float red = (reds[i] - 128 * unit) * toRed, blue = (blues[i] - 128 * unit) * toBlue;
      uint32_t r = level_of(luma + red, top), b = level_of(luma + blue, top), a = alphas[i];
      uint32_t g = level_of(luma - red * redInGreen - blue * blueInGreen, top);
      if (isWide) {
        out[2 * (x + i)] = g << 16 | b;
        out[2 * (x + i) + 1] = a << 16 | r;
      } else {
        out[x + i] = a << 24 | r << 16 | g << 8 | b;
      }
    }
  }
}

KERNEL(pixels_from_ycbcr, (out, planes, y, isWide), uint32_t *out, const YCbCrPlanes *planes, ptrdiff_t y,
       bool isWide) {
  // Constants let each call become a loop of its own.
  if (planes->bits > 8)
    return isWide ? convert_row(out, planes, y, true, true) : convert_row(out, planes, y, true, false);
  return isWide ? convert_row(out, planes, y, false, true) : convert_row(out, planes, y, false, false);
}
