// The hot pixel loops. A pixel is premultiplied 0xAARRGGBB, as in Cairo.
//
// Kernels work on eight pixels at a time, so every row needs PIXELS_ROW_PADDING readable and writable pixels after it.
// Each gives the same bytes on every processor.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PIXELS_ROW_PADDING 16
#define PIXELS_FULL_LIGHT 16384

/// Part of a bitmap. `pixels` points at the pixel whose coordinates are (x, y).
typedef struct {
  uint32_t *pixels;
  ptrdiff_t stride;
  ptrdiff_t x, y, width, height;
} PixelArea;

typedef struct {
  double a, b, c, d, tx, ty;
} PixelMap;

// composite.c: areas have equal sizes.
void pixels_fill(PixelArea area, uint32_t color);
void pixels_over(PixelArea area, PixelArea source, uint32_t alpha);
void pixels_mask(PixelArea area, PixelArea mask, bool byLuminance, bool isInverted);
/// Moves each pixel towards the source's by the mask's alpha.
void pixels_mix(PixelArea area, PixelArea source, PixelArea mask);
/// Makes each pixel opaque black if the other's differs, and clear if not.
void pixels_mark_differences(PixelArea area, PixelArea other);

// blend.c: areas have equal sizes.
typedef enum : uint8_t {
  BlendKindNormal,
  BlendKindMultiply,
  BlendKindScreen,
  BlendKindOverlay,
  BlendKindDarken,
  BlendKindLighten,
  BlendKindColorDodge,
  BlendKindColorBurn,
  BlendKindHardLight,
  BlendKindSoftLight,
  BlendKindDifference,
  BlendKindExclusion,
  BlendKindHue,
  BlendKindSaturation,
  BlendKindColor,
  BlendKindLuminosity,
  BlendKindPlusLighter,
  BlendKindPlusDarker,
  BlendKindDestinationOut,
  BlendKindDestinationIn,
  BlendKindSourceAtop,
  BlendKindDestinationOver,
  BlendKindXor,
  BlendKindCopy,
  BlendKindSourceIn,
  BlendKindSourceOut,
  BlendKindDestinationAtop,
} BlendKind;
void pixels_blend(PixelArea area, PixelArea source, BlendKind kind, float opacity);

// rounded_rect.c
typedef struct {
  PixelMap toShape;  // Keeps lengths, and puts the shape's centre at the origin.
  float halfWidth, halfHeight, radius, borderWidth;
  uint32_t fill, border;
  bool masks;  // Erases what lies outside, and paints nothing.
} RoundedRectPaint;
void pixels_rounded_rect(PixelArea area, const RoundedRectPaint *paint);

// sample.c
typedef struct {
  PixelMap toSource;
  double left, top, right, bottom;  // The image's antialiased edges, in source pixels.
  float boxWidth, boxHeight;        // The box filter, from 1 (bilinear) to 2 source pixels.
  bool isNearest, isTinted;
  uint32_t tint, alpha;
} Sampling;
void pixels_sample(PixelArea area, PixelArea source, const Sampling *sampling);

// warp.c: `toSource` is a 3×3 matrix on row vectors. The source is transparent beyond its edges.
void pixels_warp(PixelArea area, PixelArea source, const double *toSource);

// path.c: points are in pixels from the corner of the row above the area, and no further from it than
// PIXELS_FURTHEST_POINT.
#define PIXELS_FURTHEST_POINT 16384
/// A curve is two handles and a line.
typedef enum __attribute__((enum_extensibility(closed)))
: uint8_t {
    PathStepKindMove,
    PathStepKindLine,
    PathStepKindHandle,
    PathStepKindClose,
  } PathStepKind;
typedef struct {
  PathStepKind kind;
  float x, y;
} PathStep;
typedef struct {
  ptrdiff_t first, end;
} PixelRows;
/// Gives the rows that it has left alone, since the path overlaps itself there.
PixelRows pixels_fill_path(PixelArea area, const PathStep *steps, size_t count, uint32_t color, bool erases);

// round_stroke.c: points are as in path.c.
#define PIXELS_MOST_STROKE_WORK 100000000
typedef struct {
  float radius;  // Half a pixel or more.
  uint32_t color;
  bool erases;
} RoundStroke;
/// `work` gets the number of vectors that it took. Past PIXELS_MOST_STROKE_WORK, nothing is painted.
void pixels_stroke_path(PixelArea area, const PathStep *steps, size_t count, RoundStroke stroke, int64_t *work);

// coverage.c: a level is a byte, and every row of them has PIXELS_COVERAGE_PADDING more after it.
#define PIXELS_COVERAGE_PADDING 16
void pixels_add_coverage(uint8_t *sums, ptrdiff_t sumStride, const uint8_t *levels, ptrdiff_t stride, ptrdiff_t width,
                         ptrdiff_t height);
void pixels_fill_coverage(PixelArea area, const uint8_t *levels, ptrdiff_t stride, uint32_t color);

// gradient.c: the map leads to where a gradient is x, the distance from the origin, or the angle about it.
typedef enum __attribute__((enum_extensibility(closed))) {
  GradientKindAxial,
  GradientKindRadial,
  GradientKindConic
} GradientKind;
void pixels_gradient(PixelArea area, PixelMap toGradient, GradientKind kind, const uint32_t *ramp, int32_t rampCount);

// filter.c
/// Averages pairs along either axis or both. An odd last row or column pairs with itself.
void pixels_halve(PixelArea area, PixelArea source, bool across, bool down);
/// Weights sum to 65,536. The source is `taps` − 1 pixels longer along the axis.
/// Of a mask, only the alpha is kept.
void pixels_convolve(PixelArea area, PixelArea source, const uint16_t *weights, int32_t taps, bool down, bool isMask);

// recolor.c
/// A line or a cube of nodes, each of four numbers. `nodes` is null if there is none.
typedef struct {
  const float *nodes;
  int32_t size;
  float low[3], perUnit[3];  // The first node's input, and the nodes to a unit of it.
} ColorGrid;
typedef enum __attribute__((enum_extensibility(closed))) {
  ColorStepKindMatrix,
  ColorStepKindLookUp,
  ColorStepKindSpace
} ColorStepKind;
typedef struct {
  ColorStepKind kind;
  float matrix[20];  // On values, or between spaces on light.
  ColorGrid line, cube;
  float intensity;
  const float *toLight, *fromLight;  // Entry i is for PIXELS_CURVE_END × (i / PIXELS_CURVE_STEPS)².
} ColorStep;
#define PIXELS_CURVE_END 2
#define PIXELS_CURVE_STEPS 16384
void pixels_recolor(PixelArea area, const ColorStep *steps, ptrdiff_t count);

// mosaic.c
typedef struct {
  PixelMap toCells;
  float left, top, right, bottom;  // Where the centres of the pixels that count may lie.
  int32_t columns, rows;
} Mosaic;
typedef struct {
  uint64_t sum[4];
  uint32_t count, mean;
} MosaicCell;
/// Gives each pixel the mean of its cell. The cells start as zeros.
void pixels_pixellate(PixelArea area, const Mosaic *mosaic, MosaicCell *cells);

// vignette.c: darkens from `start` to 1, as distances from the origin that the map leads to.
void pixels_vignette(PixelArea area, PixelMap toUnit, float start, float amount);

// tone_map.c
/// Takes a row of straight BGRA in 16 or 8 bits a sample. `light` has 4,096 values, with 1 for white; or HLG's scene
/// light, if `displayPeak` is above 0. `matrix` has four numbers for each channel, and `encoding` is as below.
void pixels_tone_map(uint32_t *pixels, const uint32_t *samples, ptrdiff_t count, bool isWide, const float *light,
                     float displayPeak, const float *matrix, const uint8_t *encoding);

// convert.c
void pixels_premultiply(PixelArea area);
void pixels_unpremultiply(PixelArea area);
/// Takes inverted CMYK, as JPEG stores it, to RGB with no press profile.
void pixels_from_cmyk(PixelArea area);
/// Adds up each channel's light from 3 × 256 × 4 numbers, and encodes it by PIXELS_FULL_LIGHT + 1 levels.
void pixels_convert_color(uint32_t *pixels, ptrdiff_t count, const int32_t *light, const uint8_t *encoding);
bool pixels_are_opaque(PixelArea area);
/// Of the pixels of every eighth row, those that differ from the one above, and those that do by 4 levels or more.
typedef struct {
  ptrdiff_t seen, changed, sharp;
} RowChanges;
void pixels_count_changes(PixelArea area, RowChanges *changes);
/// Writes straight RGBA, or RGB, and up to 32 bytes more.
void pixels_export_row(uint8_t *bytes, const uint32_t *pixels, ptrdiff_t count, bool hasAlpha);
/// Applies PNG filter 0, 1, 2 or 4. Both rows have `step` zero bytes before them.
void pixels_png_filter(uint8_t *out, const uint8_t *row, const uint8_t *above, ptrdiff_t count, ptrdiff_t step,
                       int32_t filter);

// palette.c: what is less than half opaque counts as transparent, and has the index 0.
#define PIXELS_COLOR_CELLS 65536
/// The sums of the straight colours that have the same top 5, 6 and 5 bits.
typedef struct {
  uint64_t count, red, green, blue;
} ColorCell;
void pixels_count_colors(ColorCell *cells, PixelArea area, uint64_t weight);
/// Gives each pixel one of the two indices that `pairs` has for its cell.
void pixels_index_colors(uint8_t *indices, PixelArea area, const uint32_t *colors, const uint8_t *pairs, bool dithers);

// from_ycbcr.c and to_ycbcr.c
typedef struct {
  const uint8_t *rows[4];  // Y, Cb, Cr and alpha. A grey picture has no chroma, and an opaque one no alpha.
  ptrdiff_t strides[4];    // In bytes.
  ptrdiff_t width, height;
  int32_t bits;  // A sample of more than 8 takes two bytes.
  bool isHalvedAcross, isHalvedDown, isFullRange;
  float redWeight, blueWeight;  // Their shares of luma.
} YCbCrPlanes;
/// Sets the weights from a matrix's number in ITU-T H.273. Gives false for a matrix that has none.
bool pixels_set_ycbcr_matrix(YCbCrPlanes *planes, int32_t matrix);
/// Writes one row as straight BGRA, of 16 bits a sample if `isWide`.
void pixels_from_ycbcr(uint32_t *out, const YCbCrPlanes *planes, ptrdiff_t y, bool isWide);
/// Updates a part of BT.709 planes with half chroma, which follow each other without padding. `left` is a multiple of
/// 8, and `top` is even. Without alpha, the picture is matted on white.
void pixels_to_ycbcr(void *planes, ptrdiff_t width, ptrdiff_t height, bool hasAlpha, PixelArea picture, ptrdiff_t left,
                     ptrdiff_t top, ptrdiff_t right, ptrdiff_t bottom);

// unfilter.c: undoes a PNG row's filter in place, and writes it as BGRA. Both rows have zeros before them.
void pixels_png_unfilter(uint32_t *pixels, uint8_t *row, const uint8_t *above, ptrdiff_t width, ptrdiff_t channels,
                         int32_t filter);

// outline.c
typedef struct {
  bool isTurned;  // Whether the lines are the picture's columns.
  float threshold;
  double lineSpacing, columnSpacing, reach;
  void *scratch;  // A byte for each pixel, and 24 for each of the longer side.
} ContourGrid;
/// Fills a field, line by line, with the squared distances to where alpha crosses the threshold between two lines.
void pixels_contour_distances(float *field, PixelArea area, const ContourGrid *grid);
typedef struct {
  const float *upright, *turned;
  float threshold, width;
  uint32_t color;
} DieCut;
void pixels_die_cut(PixelArea area, PixelArea body, const DieCut *edge);
void pixels_highest_alpha(PixelArea area, uint8_t *highest);
