#include "heif_library.h"

#include <stdlib.h>
#include <string.h>

HeifLibrary heif;
_Thread_local HeifCall codec_heif_call;
static const char taken[] = "the picture is taken";

bool codec_heif_planes(const CodedPicture *picture, YCbCrPlanes *planes) {
  const struct heif_color_profile_nclx *stated = codec_heif_call.stated;
  bool isGrey = picture->chroma == heif_chroma_monochrome;
  *planes = (YCbCrPlanes){
      .rows = {picture->planes[0], isGrey ? NULL : picture->planes[1], isGrey ? NULL : picture->planes[2]},
      .strides = {picture->strides[0], picture->strides[1], picture->strides[2]},
      .width = picture->width,
      .height = picture->height,
      .bits = picture->bits,
      .isHalvedAcross = picture->chroma != heif_chroma_444,
      .isHalvedDown = picture->chroma == heif_chroma_420,
      .isFullRange = stated ? stated->full_range_flag : picture->isFullRange,
  };
  return pixels_set_ycbcr_matrix(planes, isGrey ? 1 : stated ? (int)stated->matrix_coefficients : picture->matrix);
}

/// libheif's own conversion differs from version to version, so it is given colours as RGB.
static bool convert_picture(const YCbCrPlanes *planes, struct heif_image *image) {
  static const enum heif_channel channels[3] = {heif_channel_B, heif_channel_G, heif_channel_R};
  for (int c = 0; c < 3; c++)
    if (heif.image_add_plane(image, channels[c], planes->width, planes->height, planes->bits).code) return false;
  const bool isWide = planes->bits > 8;
  uint8_t *narrow = malloc(8 * planes->width);
  const uint16_t *wide = (const uint16_t *)narrow;
  for (ptrdiff_t y = 0; narrow && y < planes->height; y++) {
    pixels_from_ycbcr((uint32_t *)narrow, planes, y, isWide);
    for (int c = 0, stride; c < 3; c++) {
      uint8_t *row = heif.image_get_plane(image, channels[c], &stride);
      row += y * stride;
      for (ptrdiff_t x = 0; x < planes->width && !isWide; x++) row[x] = narrow[4 * x + c];
      for (ptrdiff_t x = 0; x < planes->width && isWide; x++)
        ((uint16_t *)row)[x] = wide[4 * x + c] >> (16 - planes->bits);
    }
  }
  bool isConverted = narrow != NULL;
  free(narrow);
  return isConverted;
}

static bool copy_planes(const CodedPicture *picture, struct heif_image *image) {
  static const enum heif_channel channels[3] = {heif_channel_Y, heif_channel_Cb, heif_channel_Cr};
  for (int c = 0; c < (picture->chroma == heif_chroma_monochrome ? 1 : 3); c++) {
    int columns = c > 0 && picture->chroma != heif_chroma_444 ? (picture->width + 1) / 2 : picture->width;
    int rows = c > 0 && picture->chroma == heif_chroma_420 ? (picture->height + 1) / 2 : picture->height;
    if (heif.image_add_plane(image, channels[c], columns, rows, picture->bits).code) return false;
    int stride;
    uint8_t *plane = heif.image_get_plane(image, channels[c], &stride);
    for (ptrdiff_t y = 0; y < rows; y++)
      memcpy(plane + y * stride, picture->planes[c] + y * picture->strides[c], columns * ((picture->bits + 7) / 8));
  }
  return true;
}

static const char *copy_picture(const CodedPicture *picture, struct heif_image **image) {
  if (picture->width <= 0 || picture->height <= 0) return PICTURE_DAMAGED;
  if (codec_heif_call.take && codec_heif_call.take(codec_heif_call.context, picture)) return taken;
  YCbCrPlanes planes;
  bool isConverted = codec_heif_call.colorPictures-- > 0 && codec_heif_planes(picture, &planes);
  enum heif_colorspace space = isConverted                                 ? heif_colorspace_RGB
                               : picture->chroma == heif_chroma_monochrome ? heif_colorspace_monochrome
                                                                           : heif_colorspace_YCbCr;
  if (heif.image_create(picture->width, picture->height, space, isConverted ? heif_chroma_444 : picture->chroma, image)
          .code)
    return PICTURE_DAMAGED;
  if (!(isConverted ? convert_picture(&planes, *image) : copy_planes(picture, *image))) {
    heif.image_release(*image);
    return "there is not enough memory";
  }
  struct heif_color_profile_nclx coding = {.version = 1, .full_range_flag = picture->isFullRange};
  heif.nclx_color_profile_set_color_primaries(&coding, picture->primaries);
  heif.nclx_color_profile_set_transfer_characteristics(&coding, picture->transfer);
  heif.nclx_color_profile_set_matrix_coefficients(&coding, picture->matrix);
  heif.image_set_nclx_color_profile(*image, &coding);
  return NULL;
}

typedef struct {
  PictureDecoder *decode;
  uint8_t *data;
  size_t count;
} Decoder;

static struct heif_error outcome(const char *error) {
  if (!error) return (struct heif_error){heif_error_Ok, heif_suberror_Unspecified, "Success"};
  return (struct heif_error){heif_error_Decoder_plugin_error, heif_suberror_Unspecified, error};
}

static struct heif_error new_decoder(void **decoder, PictureDecoder *decode) {
  *decoder = calloc(1, sizeof(Decoder));
  if (*decoder) ((Decoder *)*decoder)->decode = decode;
  return outcome(*decoder ? NULL : "there is not enough memory");
}

static struct heif_error push_data(void *opaque, const void *data, size_t count) {
  Decoder *decoder = opaque;
  uint8_t *longer = realloc(decoder->data, decoder->count + count + 1);
  if (!longer) return outcome("there is not enough memory");
  if (count > 0) memcpy(longer + decoder->count, data, count);
  decoder->data = longer;
  decoder->count += count;
  return outcome(NULL);
}

static struct heif_error decode_image(void *opaque, struct heif_image **image) {
  Decoder *decoder = opaque;
  const HeifCall call = codec_heif_call;
  if (call.prefersAVCodec && decoder->decode == decode_hevc &&
      decode_hevc_by_avcodec(decoder->data, decoder->count, call.mostPixels, call.take, call.context))
    return outcome(taken);
  return outcome(decoder->decode(decoder->data, decoder->count, call.mostPixels, copy_picture, image));
}

static void free_decoder(void *decoder) {
  if (decoder) free(((Decoder *)decoder)->data);
  free(decoder);
}

static const char *name(void) { return "ViewRaster"; }

/// Others who use libheif in this process keep its own decoders.
static int priority(enum heif_compression_format asked, enum heif_compression_format own) {
  return asked == own && codec_heif_call.mostPixels > 0 ? 1000 : 0;
}

static struct heif_error flush_data(void *decoder) { return outcome(NULL); }

/// Version 5 of `heif_decoder_plugin`, which older headers lack. Debian raises libheif's version within a release, so
/// the library that is loaded has to decide.
typedef struct {
  int version;
  const char *(*name)(void);
  void *init, *deinit;
  int (*priority)(enum heif_compression_format);
  struct heif_error (*make)(void **decoder);
  void (*free)(void *decoder);
  struct heif_error (*push)(void *decoder, const void *data, size_t count);
  struct heif_error (*decode)(void *decoder, struct heif_image **);
  void *setStrict;
  const char *id;
  void *decodeNext;
  uint32_t leastLibraryVersion;
  int (*priority2)(const enum heif_compression_format *);
  struct heif_error (*make2)(void **decoder, const void *options);
  void *push2;
  struct heif_error (*flush)(void *decoder);
  void *decodeNext2;
} Plugin;

// clang-format off
#define PLUGIN(codec, own)                                                                                           \
  static int codec##_priority(enum heif_compression_format asked) { return priority(asked, own); }                   \
  static int codec##_priority2(const enum heif_compression_format *asked) { return priority(*asked, own); }          \
  static struct heif_error codec##_make(void **decoder) { return new_decoder(decoder, decode_##codec); }             \
  static struct heif_error codec##_make2(void **decoder, const void *options) { return codec##_make(decoder); }      \
  static Plugin codec = {.name = name, .id = #codec, .priority = codec##_priority, .priority2 = codec##_priority2,   \
                         .make = codec##_make, .make2 = codec##_make2, .free = free_decoder, .push = push_data,      \
                         .flush = flush_data, .decode = decode_image};
// clang-format on
PLUGIN(hevc, heif_compression_HEVC)
PLUGIN(av1, heif_compression_AV1)

/// From 1.21 on, libheif decodes only with plugins of version 5. Before that, it refuses them.
static bool enlist(Plugin *plugin) {
  plugin->version = heif.get_version_number() >= (1 << 24 | 21 << 16) ? 5 : 1;
  return !heif.register_decoder_plugin((const struct heif_decoder_plugin *)plugin).code;
}

static bool prepare(void) { return !heif.init(NULL).code && enlist(&hevc) && enlist(&av1); }

bool codec_load_heif(void) { return LIBRARY_LOAD(heif, HEIF_FUNCTIONS, prepare, "libheif.so.1"); }
