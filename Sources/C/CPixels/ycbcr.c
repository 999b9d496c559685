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

/// Reads a run of one chroma plane at full size. Halved samples lie on the even columns, and between the rows.
INLINE void chroma_run(float *restrict run, const YCbCrPlanes *p, int plane, ptrdiff_t x, ptrdiff_t y, ptrdiff_t count,
                       bool isDeep) {
  if (!p->rows[plane]) {
    for (ptrdiff_t i = 0; i < count; i++) run[i] = 1 << (p->bits - 1);
    return;
  }
  ptrdiff_t other = p->isHalvedDown ? MIN(MAX(y / 2 + (y % 2 ? 1 : -1), (ptrdiff_t)0), (p->height - 1) / 2) : y;
  const uint8_t *near = p->rows[plane] + (y >> p->isHalvedDown) * p->strides[plane];
  const uint8_t *far = p->rows[plane] + other * p->strides[plane];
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
  for (ptrdiff_t x = 0; x < p->width; x += RUN) {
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

INLINE void store_levels(uint8_t *to, Floats levels, ptrdiff_t count) {
  EightBytes bytes = __builtin_convertvector(to_ints(levels + 0.5f), EightBytes);
  count >= 8 ? memcpy(to, &bytes, 8) : count == 4 ? memcpy(to, &bytes, 4) : memcpy(to, &bytes, count);
}

INLINE Floats pair_sums(Floats v) {
  return __builtin_shufflevector(v, v, 0, 2, 4, 6, 0, 0, 0, 0) + __builtin_shufflevector(v, v, 1, 3, 5, 7, 0, 0, 0, 0);
}

INLINE Floats luma_of(Rgb c) { return 0.2126f * c.r + 0.7152f * c.g + 0.0722f * c.b; }

/// Eight pixels. Past the picture, its last column and row repeat.
INLINE Lanes edge_padded(PixelArea picture, ptrdiff_t x, ptrdiff_t y) {
  const uint32_t *row = row_of(picture, MIN(y, picture.height - 1));
  return choose(LANE_INDICES < (int32_t)(picture.width - x), load(row + x), (Lanes)row[picture.width - 1]);
}

KERNEL(pixels_to_ycbcr, (planes, width, height, hasAlpha, picture, left, top, right, bottom), void *planes,
       ptrdiff_t width, ptrdiff_t height, bool hasAlpha, PixelArea picture, ptrdiff_t left, ptrdiff_t top,
       ptrdiff_t right, ptrdiff_t bottom) {
  ptrdiff_t halfWidth = (width + 1) / 2, halfSize = halfWidth * ((height + 1) / 2);
  uint8_t *lumas = planes, *blues = lumas + width * height, *reds = blues + halfSize, *alphas = reds + halfSize;
  for (ptrdiff_t y = top; y < MIN(bottom, height); y += 2) {
    for (ptrdiff_t x = left; x < MIN(right, width); x += 8) {
      Rgb sum = {0};
      Floats cover = 0;
      for (ptrdiff_t row = y; row < MIN(y + 2, height); row++) {
        Lanes pixels = edge_padded(picture, x, row);
        if (!hasAlpha) pixels += (255 - (pixels >> 24)) * 0x01010101;
        Rgb color = levels_of(pixels);
        Floats alpha = channel(pixels, 24);
        Floats luma = hasAlpha ? lesser(luma_of(color) / greater(alpha, 1), 1) : luma_of(color) * (1 / 255.0f);
        store_levels(lumas + row * width + x, 16 + 219 * luma, width - x);
        if (hasAlpha) store_levels(alphas + row * width + x, alpha, width - x);
        sum = EACH(sum, color, s + b);
        cover += alpha;
      }
      // Premultiplied sums give the mean of what shows, so transparent neighbours do not dull an edge.
      Floats share = 1 / greater(pair_sums(cover), 1);
      Rgb mean = EACH(sum, sum, pair_sums(s) * share);
      ptrdiff_t at = y / 2 * halfWidth + x / 2, count = MIN((ptrdiff_t)4, halfWidth - x / 2);
      store_levels(blues + at, 128 + (mean.b - luma_of(mean)) * (224 / 1.8556f), count);
      store_levels(reds + at, 128 + (mean.r - luma_of(mean)) * (224 / 1.5748f), count);
    }
  }
}
