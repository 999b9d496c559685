// JPEG XL, still and animated.
#include <jxl/decode.h>
#include <jxl/version.h>

#include "reader.h"

#define LIBRARY_PREFIX JxlDecoder
// clang-format off
#define FUNCTIONS(F)                                                                                                  \
  F(Create) F(Destroy) F(SubscribeEvents) F(SetKeepOrientation) F(SetCoalescing) F(SetInput) F(ProcessInput)          \
  F(GetBasicInfo) F(GetColorAsEncodedProfile) F(SetPreferredColorProfile) F(GetICCProfileSize)                        \
  F(GetColorAsICCProfile) F(GetFrameHeader) F(SetImageOutBuffer)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } jxl;

#define VERSION LIBRARY_QUOTE(JPEGXL_MAJOR_VERSION) "." LIBRARY_QUOTE(JPEGXL_MINOR_VERSION)
// Before 0.9, the calls about colours take a pixel format that they do not use.
#if JPEGXL_NUMERIC_VERSION < JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
#define OUTPUT_COLORS NULL, JXL_COLOR_PROFILE_TARGET_DATA
#else
#define OUTPUT_COLORS JXL_COLOR_PROFILE_TARGET_DATA
#endif

typedef struct {
  CodecReader base;
  CodecBytes file;
  JxlDecoder *decoder;
  JxlBasicInfo info;
  uint8_t *pixels, cicp[4];
  ptrdiff_t decodedFrames, x, columns, nextRow;
} Reader;

static JxlDecoder *new_decoder(const Reader *reader, int events) {
  JxlDecoder *decoder = jxl.Create(NULL);
  jxl.SubscribeEvents(decoder, events);
  jxl.SetKeepOrientation(decoder, true);
  // Only a survey asks for the headers of frames, and it wants those of all layers.
  jxl.SetCoalescing(decoder, !(events & JXL_DEC_FRAME));
  jxl.SetInput(decoder, reader->file.start, reader->file.count);
  return decoder;
}

static bool advance(Reader *reader, JxlDecoder *decoder, JxlDecoderStatus event) {
  JxlDecoderStatus status = jxl.ProcessInput(decoder);
  return status == event ||
         fail(&reader->base, status == JXL_DEC_NEED_MORE_INPUT ? "the file is cut off" : "it is damaged");
}

/// Goes to the first frame. A lossy file can be decoded to any colours, and Display P3 suits 8 bits and holds the most.
static bool restart(Reader *reader) {
  if (reader->decoder) jxl.Destroy(reader->decoder);
  JxlDecoder *decoder = reader->decoder = new_decoder(reader, JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
  reader->decodedFrames = 0;
  if (!advance(reader, decoder, JXL_DEC_COLOR_ENCODING)) return false;
  jxl.GetBasicInfo(decoder, &reader->info);
  JxlColorEncoding own = {0};
  bool isNamed = jxl.GetColorAsEncodedProfile(decoder, OUTPUT_COLORS, &own) == JXL_DEC_SUCCESS;
  JxlTransferFunction curve = isNamed ? own.transfer_function : JXL_TRANSFER_FUNCTION_UNKNOWN;
  if (curve == JXL_TRANSFER_FUNCTION_PQ || curve == JXL_TRANSFER_FUNCTION_HLG) {
    // The numbers are H.273's, but for P3 with the white of screens.
    memcpy(reader->cicp, (uint8_t[]){own.primaries == JXL_PRIMARIES_P3 ? 12 : own.primaries, curve, 0, 1}, 4);
    reader->base.cicp = (CodecBytes){reader->cicp, 4};
  } else if (!reader->info.uses_original_profile && curve != JXL_TRANSFER_FUNCTION_SRGB) {
    JxlColorEncoding wanted = {
        .color_space = reader->info.num_color_channels == 1 ? JXL_COLOR_SPACE_GRAY : JXL_COLOR_SPACE_RGB,
        .white_point = JXL_WHITE_POINT_D65,
        .primaries = JXL_PRIMARIES_P3,
        .transfer_function = JXL_TRANSFER_FUNCTION_SRGB,
    };
    jxl.SetPreferredColorProfile(decoder, &wanted);
  }
  return true;
}

/// A frame is put together from layers, which may be of any number and size.
static ptrdiff_t list_frames(CodecReader *base, double *delays, ptrdiff_t capacity) {
  Reader *reader = (Reader *)base;
  const JxlAnimationHeader *clock = &reader->info.animation;
  const double mostPixels = 4.0 * base->width * base->height + 65536;
  JxlDecoder *decoder = new_decoder(reader, JXL_DEC_FRAME);
  JxlFrameHeader layer = {0};
  ptrdiff_t count = 0;
  for (double pixels = 0; count < capacity && !layer.is_last && advance(reader, decoder, JXL_DEC_FRAME);) {
    jxl.GetFrameHeader(decoder, &layer);
    double area = (double)layer.layer_info.xsize * layer.layer_info.ysize;
    pixels += area + 4096;
    if (area > mostPixels || pixels > 8 * mostPixels) {
      fail(base, "its layers are past the limit of 4 times its size for each, and 32 times for all");
      break;
    }
    if (layer.duration == 0 && !layer.is_last) continue;
    delays[count++] = clock->tps_numerator ? (double)layer.duration * clock->tps_denominator / clock->tps_numerator : 0;
    pixels = 0;
  }
  jxl.Destroy(decoder);
  return base->error[0] ? -1 : count;
}

static bool start(CodecReader *base, int32_t halvings, ptrdiff_t x, ptrdiff_t width, ptrdiff_t y) {
  Reader *reader = (Reader *)base;
  reader->x = x;
  reader->columns = width;
  reader->nextRow = y;
  if (base->frame == 0 && list_frames(base, &(double){0}, 1) < 0) return false;
  if (base->frame < reader->decodedFrames && !restart(reader)) return false;
  const JxlPixelFormat format = {4, base->isWide ? JXL_TYPE_UINT16 : JXL_TYPE_UINT8};
  const size_t count = base->width * base->height * (base->isWide ? 8 : 4);
  if (!reader->pixels && !(reader->pixels = calloc(count, 1))) return fail(base, NO_MEMORY);
  for (; reader->decodedFrames <= base->frame; reader->decodedFrames++) {
    if (!advance(reader, reader->decoder, JXL_DEC_NEED_IMAGE_OUT_BUFFER)) return false;
    if (jxl.SetImageOutBuffer(reader->decoder, &format, reader->pixels, count)) return fail(base, "it is damaged");
    if (!advance(reader, reader->decoder, JXL_DEC_FULL_IMAGE)) return false;
  }
  return true;
}

static bool read_rows(CodecReader *base, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t rows) {
  Reader *reader = (Reader *)base;
  for (; rows > 0; rows--, reader->nextRow++, pixels += stride) {
    ptrdiff_t first = reader->nextRow * base->width + reader->x;
    copy_swapped(pixels, reader->pixels + first * (base->isWide ? 8 : 4), reader->columns, base->isWide);
  }
  return true;
}

static void close_reader(CodecReader *base) {
  Reader *reader = (Reader *)base;
  if (reader->decoder) jxl.Destroy(reader->decoder);
  free((void *)base->profile.start);
  free(reader->pixels);
  free(reader);
}

CodecReader *codec_open_jxl(CodecBytes file) {
  Reader *reader = calloc(1, sizeof *reader);
  CodecReader *base = &reader->base;
  *base = (CodecReader){.canBeWide = true, .start = start, .read = read_rows, .finish = finish, .close = close_reader};
  reader->file = file;
  if (!LIBRARY_LOAD(jxl, FUNCTIONS, NULL, "libjxl.so." VERSION)) fail(base, "JPEG XL needs the package libjxl" VERSION);
  if (base->error[0] || !restart(reader)) return base;

  const JxlBasicInfo *info = &reader->info;
  base->width = info->xsize;
  base->height = info->ysize;
  base->orientation = info->orientation;
  base->hasAlpha = info->alpha_bits > 0;
  base->isPremultiplied = base->hasAlpha && info->alpha_premultiplied;
  base->isGrey = info->num_color_channels == 1;
  base->isAnimated = info->have_animation;
  base->plays = info->animation.num_loops;
  base->list_frames = info->have_animation ? list_frames : NULL;
  // The result, and up to two copies of each channel in floating point.
  base->heldBytes = (4 + 8.0 * (3 + info->num_extra_channels)) * base->width * base->height;
  base->codedPixels = 10.0 * (3 + info->num_extra_channels) * base->width * base->height;
  size_t count = 0;
  jxl.GetICCProfileSize(reader->decoder, OUTPUT_COLORS, &count);
  base->profile = (CodecBytes){calloc(count + 1, 1), count};
  if (!base->profile.start) base->profile.count = 0;
  jxl.GetColorAsICCProfile(reader->decoder, OUTPUT_COLORS, (uint8_t *)base->profile.start, base->profile.count);
  return base;
}
