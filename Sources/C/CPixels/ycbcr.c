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

INLINE void store_levels(uint8_t *to, Floats levels, ptrdiff_t count) {
  EightBytes bytes = __builtin_convertvector(to_ints(levels + 0.5f), EightBytes);
  count >= 8 ? memcpy(to, &bytes, 8) : count == 4 ? memcpy(to, &bytes, 4) : memcpy(to, &bytes, count);
}

INLINE Floats pair_sums(Floats v) {
  return __builtin_shufflevector(v, v, 0, 2, 4, 6, 0, 0, 0, 0) + __builtin_shufflevector(v, v, 1, 3, 5, 7, 0, 0, 0, 0);
}

INLINE Floats luma_of(Rgb c) { return 0.2126f * c.r + 0.7152f * c.g + 0.0722f * c.b; }

INLINE Lanes on_white(Lanes pixels) { return pixels + (255 - (pixels >> 24)) * 0x01010101; }

/// Eight pixels. Past the picture, its last column and row repeat.
INLINE Lanes edge_padded(PixelArea picture, ptrdiff_t x, ptrdiff_t y) {
  const uint32_t *row = row_of(picture, MIN(y, picture.height - 1));
  return choose(LANE_INDICES < (int32_t)(picture.width - x), load(row + x), (Lanes)row[picture.width - 1]);
}

/// Converts eight opaque pixels of two rows, in integers with 16 bits of fraction.
INLINE void store_opaque(Lanes upper, Lanes lower, uint8_t *lumas, ptrdiff_t stride, uint8_t *blues, uint8_t *reds) {
#define LUMA(p) (((p >> 16 & 255) * 11966 + (p >> 8 & 255) * 40254 + (p & 255) * 4064 + (33 << 15)) >> 16)
#define PAIRED(sums) (sums + __builtin_shufflevector(sums, sums, 1, 0, 3, 2, 5, 4, 7, 6))
#define BY_TURNS(cb, cr) ((Ints){cb, cr, cb, cr, cb, cr, cb, cr})
  const Ints redAndBlue = (Ints)(even(upper) + even(lower)), green = (Ints)(odd(upper) + odd(lower)) & 0xFFFF;
  const Ints sums = PAIRED(redAndBlue);
  const Ints chroma = (sums >> 16) * BY_TURNS(-6596, 28784) + PAIRED(green) * BY_TURNS(-22188, -26145) +
                      (sums & 0xFFFF) * BY_TURNS(28784, -2639) + (257 << 17);
  const Bytes mixed = (Bytes)(LUMA(upper) | LUMA(lower) << 8 | (Lanes)chroma >> 18 << 16);
  const Bytes sorted = __builtin_shufflevector(mixed, mixed, 0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29,
                                               2, 10, 18, 26, 6, 14, 22, 30, -1, -1, -1, -1, -1, -1, -1, -1);
  const uint8_t *bytes = (const uint8_t *)&sorted;
  memcpy(lumas, bytes, 8);
  memcpy(lumas + stride, bytes + 8, 8);
  memcpy(blues, bytes + 16, 4);
  memcpy(reds, bytes + 20, 4);
}

KERNEL(pixels_to_ycbcr, (planes, width, height, hasAlpha, picture, left, top, right, bottom), void *planes,
       ptrdiff_t width, ptrdiff_t height, bool hasAlpha, PixelArea picture, ptrdiff_t left, ptrdiff_t top,
       ptrdiff_t right, ptrdiff_t bottom) {
  ptrdiff_t halfWidth = (width + 1) / 2, halfSize = halfWidth * ((height + 1) / 2);
  uint8_t *lumas = planes, *blues = lumas + width * height, *reds = blues + halfSize, *alphas = reds + halfSize;
  for (ptrdiff_t y = top; y < MIN(bottom, height); y += 2) {
    for (ptrdiff_t x = left; x < MIN(right, width); x += 8) {
      const ptrdiff_t at = y / 2 * halfWidth + x / 2;
      if (!hasAlpha && x + 8 <= picture.width && y + 2 <= picture.height) {
        const Lanes upper = load(row_of(picture, y) + x), lower = load(row_of(picture, y + 1) + x);
        store_opaque(on_white(upper), on_white(lower), lumas + y * width + x, width, blues + at, reds + at);
        continue;
      }
      Rgb sum = {0};
      Floats cover = 0;
      for (ptrdiff_t row = y; row < MIN(y + 2, height); row++) {
        Lanes pixels = edge_padded(picture, x, row);
        if (!hasAlpha) pixels = on_white(pixels);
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
      ptrdiff_t count = MIN((ptrdiff_t)4, halfWidth - x / 2);
      store_levels(blues + at, 128 + (mean.b - luma_of(mean)) * (224 / 1.8556f), count);
      store_levels(reds + at, 128 + (mean.r - luma_of(mean)) * (224 / 1.5748f), count);
    }
  }
}
