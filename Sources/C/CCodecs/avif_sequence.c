// Animated AVIF, through libavif, since Debian 12's libheif reads no tracks.
#include <avif/avif.h>

#include "pixels.h"
#include "reader.h"

#define LIBRARY_PREFIX avif
// clang-format off
#define FUNCTIONS(F)                                                                                                  \
  F(DecoderCreate) F(DecoderDestroy) F(DecoderSetIOMemory) F(DecoderParse) F(DecoderNthImage)                         \
  F(DecoderNthImageTiming) F(ResultToString)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } avif;

#if AVIF_VERSION_MAJOR == 0
#define VERSION "15"
#else
#define VERSION "16"
#endif

typedef struct {
  CodecReader base;
  avifDecoder *decoder;
  YCbCrPlanes planes;
  uint32_t *row;
  uint8_t cicp[4];
  ptrdiff_t x, columns, nextRow;
} Reader;

static bool check(CodecReader *base, avifResult result) {
  if (result == AVIF_RESULT_OK) return true;
  if (result == AVIF_RESULT_DECODE_COLOR_FAILED || result == AVIF_RESULT_DECODE_ALPHA_FAILED)
    return fail(base, "its pixels are damaged");
  const char *detail = ((Reader *)base)->decoder->diag.error;
  bool isCutOff = result == AVIF_RESULT_TRUNCATED_DATA || strstr(detail, "truncated");
  return fail(base, isCutOff ? "the file is cut off" : detail[0] ? detail : avif.ResultToString(result));
}

static ptrdiff_t list_frames(CodecReader *base, double *delays, ptrdiff_t capacity) {
  const avifDecoder *decoder = ((Reader *)base)->decoder;
  ptrdiff_t count = 0;
  for (avifImageTiming timing; count < capacity && count < decoder->imageCount; delays[count++] = timing.duration)
    if (!check(base, avif.DecoderNthImageTiming(decoder, count, &timing))) return -1;
  return count;
}

static bool start(CodecReader *base, int32_t halvings, ptrdiff_t x, ptrdiff_t width, ptrdiff_t y) {
  Reader *reader = (Reader *)base;
  reader->x = x;
  reader->columns = width;
  reader->nextRow = y;
  if (!check(base, avif.DecoderNthImage(reader->decoder, base->frame))) return false;
  const avifImage *image = reader->decoder->image;
  if (image->width != base->width || image->height != base->height)
    return fail(base, "its pixels do not have the size that its header states");
  const bool isGrey = image->yuvFormat == AVIF_PIXEL_FORMAT_YUV400;
  reader->planes = (YCbCrPlanes){
      .rows = {image->yuvPlanes[0], isGrey ? NULL : image->yuvPlanes[1], isGrey ? NULL : image->yuvPlanes[2],
               image->alphaPlane},
      .strides = {image->yuvRowBytes[0], image->yuvRowBytes[1], image->yuvRowBytes[2], image->alphaRowBytes},
      .width = image->width,
      .height = image->height,
      .bits = image->depth,
      .isHalvedAcross = image->yuvFormat != AVIF_PIXEL_FORMAT_YUV444,
      .isHalvedDown = image->yuvFormat == AVIF_PIXEL_FORMAT_YUV420,
      .isFullRange = image->yuvRange == AVIF_RANGE_FULL,
  };
  bool isRGB = image->matrixCoefficients == AVIF_MATRIX_COEFFICIENTS_IDENTITY && !reader->planes.isHalvedAcross;
  if (!isRGB && !pixels_set_ycbcr_matrix(&reader->planes, isGrey ? 1 : image->matrixCoefficients))
    return fail(base, "its colour matrix is none of BT.601, BT.709, BT.2020 and plain RGB");
  return reader->row || (reader->row = calloc(base->width, 8)) || fail(base, NO_MEMORY);
}

/// A lossless file has green, blue and red in the planes of luma and chroma.
static void interleave(void *row, const YCbCrPlanes *planes, ptrdiff_t y, bool isWide) {
  static const int order[4] = {1, 0, 2, 3};
  for (int c = 0, bits = planes->bits; c < 4; c++) {
    const uint8_t *plane = planes->rows[order[c]] ? planes->rows[order[c]] + y * planes->strides[order[c]] : NULL;
    for (ptrdiff_t x = 0; x < planes->width; x++) {
      uint32_t value = !plane ? (1 << bits) - 1 : bits > 8 ? ((const uint16_t *)plane)[x] : plane[x];
      if (isWide) ((uint16_t *)row)[4 * x + c] = value << (16 - bits) | value >> (2 * bits - 16);
      if (!isWide) ((uint8_t *)row)[4 * x + c] = value >> (bits - 8);
    }
  }
}

static bool read_rows(CodecReader *base, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t rows) {
  Reader *reader = (Reader *)base;
  const ptrdiff_t words = base->isWide ? 2 : 1;
  for (; rows > 0; rows--, reader->nextRow++, pixels += stride) {
    if (reader->planes.redWeight > 0) pixels_from_ycbcr(reader->row, &reader->planes, reader->nextRow, base->isWide);
    if (reader->planes.redWeight == 0) interleave(reader->row, &reader->planes, reader->nextRow, base->isWide);
    memcpy(pixels, reader->row + words * reader->x, 4 * words * reader->columns);
  }
  return true;
}

static void close_reader(CodecReader *base) {
  Reader *reader = (Reader *)base;
  if (reader->decoder) avif.DecoderDestroy(reader->decoder);
  free(reader->row);
  free(reader);
}

/// EXIF's number for a turn and then a mirror. The mirror's only field has another name in each version.
static int32_t orientation(const avifImage *image) {
  static const int32_t codes[3][4] = {{1, 8, 3, 6}, {4, 5, 2, 7}, {2, 7, 4, 5}};
  int mirror = image->transformFlags & AVIF_TRANSFORM_IMIR ? 1 + (*(const uint8_t *)&image->imir & 1) : 0;
  return codes[mirror][image->transformFlags & AVIF_TRANSFORM_IROT ? image->irot.angle & 3 : 0];
}

CodecReader *codec_open_avif_sequence(CodecBytes file) {
  Reader *reader = calloc(1, sizeof *reader);
  CodecReader *base = &reader->base;
  *base = (CodecReader){.canBeWide = true, .start = start, .read = read_rows, .finish = finish, .close = close_reader};
  if (!LIBRARY_LOAD(avif, FUNCTIONS, NULL, "libavif.so." VERSION)) {
    fail(base, "an animated AVIF needs the package libavif" VERSION);
    return base;
  }
  avifDecoder *decoder = reader->decoder = avif.DecoderCreate();
  decoder->strictFlags = AVIF_STRICT_DISABLED;
  decoder->ignoreExif = decoder->ignoreXMP = true;
  if (!check(base, avif.DecoderSetIOMemory(decoder, file.start, file.count))) return base;
  if (!check(base, avif.DecoderParse(decoder))) return base;

  const avifImage *image = decoder->image;
  base->width = image->width;
  base->height = image->height;
  base->orientation = orientation(image);
  base->hasAlpha = decoder->alphaPresent;
  base->isPremultiplied = base->hasAlpha && image->alphaPremultiplied;
  base->isAnimated = decoder->imageCount > 1;
  base->list_frames = list_frames;
  base->profile = (CodecBytes){image->icc.data, image->icc.size};
  memcpy(reader->cicp, (uint8_t[]){image->colorPrimaries, image->transferCharacteristics, 0, 1}, 4);
  if (image->icc.size == 0) base->cicp = (CodecBytes){reader->cicp, 4};
  // A coded frame may be padded, but no larger. The decoder keeps up to eight of them to refer to.
  double coded = (base->width + 128.0) * (base->height + 128.0);
  if (coded < decoder->imageSizeLimit) decoder->imageSizeLimit = coded;
  base->heldBytes = 9 * coded * (image->depth > 8 ? 2 : 1) * (3 + base->hasAlpha);
  base->codedPixels = 4 * coded;
  return base;
}
