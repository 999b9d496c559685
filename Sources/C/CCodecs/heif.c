// HEIC and AVIF. libheif applies the container's rotation, so the EXIF orientation is not passed on.
#include "heif_library.h"
#include "reader.h"

/// An encoder may pad a picture by this much, and crop it again.
static const int padding = 128;

typedef struct {
  CodecReader base;
  struct heif_context *context;
  struct heif_image_handle *handle;
  struct heif_image *image;
  ptrdiff_t x, columns, nextRow, colorPictures;
  /// Both limits include the padding.
  double longestSide, mostCodedPixels;
  HEIFTarget *target;
} Reader;

static bool check(CodecReader *base, struct heif_error error) {
  if (error.code == heif_error_Ok) return true;
  if (error.subcode == heif_suberror_End_of_data) return fail(base, "the file is cut off");
  // libheif puts its own names for an error before what our decoders say.
  const char *ours = error.code == heif_error_Decoder_plugin_error ? strrchr(error.message, ':') : NULL;
  return fail(base, ours ? ours + 1 : error.message);
}

static const enum heif_channel channels[4] = {heif_channel_B, heif_channel_G, heif_channel_R, heif_channel_Alpha};

static bool fill_target(void *opaque, const CodedPicture *picture) {
  Reader *reader = opaque;
  HEIFTarget *target = reader->target;
  YCbCrPlanes planes;
  target->isFilled = picture->width == reader->base.width && picture->height == reader->base.height &&
                     codec_heif_planes(picture, &planes);
  for (ptrdiff_t y = 0; target->isFilled && y < picture->height; y++)
    pixels_from_ycbcr(target->pixels + y * target->stride, &planes, y, false);
  return target->isFilled;
}

void codec_aim_heif_item(CodecReader *base, HEIFTarget *target) { ((Reader *)base)->target = target; }

void codec_set_heif_color_pictures(CodecReader *base, ptrdiff_t count) { ((Reader *)base)->colorPictures = count; }

static bool start(CodecReader *base, int32_t halvings, ptrdiff_t x, ptrdiff_t width, ptrdiff_t y) {
  Reader *reader = (Reader *)base;
  reader->x = x;
  reader->columns = width;
  reader->nextRow = y;
  struct heif_decoding_options *options = heif.decoding_options_alloc();
  heif.context_set_maximum_image_size_limit(reader->context, reader->longestSide < 1e9 ? reader->longestSide : 1e9);
  struct heif_color_profile_nclx *stated = NULL;
  heif.image_handle_get_nclx_color_profile(reader->handle, &stated);
  codec_heif_call = (HeifCall){
      .mostPixels = reader->mostCodedPixels,
      .take = reader->target ? fill_target : NULL,
      .context = reader,
      .prefersAVCodec = reader->target && reader->target->isPartOfLargeJob,
      .stated = stated,
      .colorPictures = base->hasAlpha ? reader->colorPictures : PTRDIFF_MAX,
  };
  // Planes are what libheif assembles a phone's tiles in. Interleaving there would copy the whole image again.
  struct heif_error error =
      heif.decode_image(reader->handle, &reader->image, heif_colorspace_RGB, heif_chroma_444, options);
  codec_heif_call = (HeifCall){0};
  heif.decoding_options_free(options);
  if (stated) heif.nclx_color_profile_free(stated);
  if (reader->target && reader->target->isFilled) return true;
  if (!check(base, error)) return false;
  for (int c = 0; c < 3 + base->hasAlpha; c++) {
    if (heif.image_get_width(reader->image, channels[c]) != base->width ||
        heif.image_get_height(reader->image, channels[c]) != base->height)
      return fail(base, "its pixels do not have the size that its header states");
    int bits = heif.image_get_bits_per_pixel_range(reader->image, channels[c]);
    if (bits < 8 || bits > 16) return fail(base, "its samples do not have 8 to 16 bits");
  }
  return true;
}

static bool read_rows(CodecReader *base, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t rows) {
  Reader *reader = (Reader *)base;
  const ptrdiff_t columns = reader->columns;
  for (ptrdiff_t y = 0; y < rows; y++, reader->nextRow++) {
    void *row = pixels + y * stride;
    memset(row, 0xFF, (base->isWide ? 8 : 4) * columns);
    for (int c = 0; c < 3 + base->hasAlpha; c++) {
      int planeStride, bits = heif.image_get_bits_per_pixel_range(reader->image, channels[c]);
      const uint8_t *plane = heif.image_get_plane_readonly(reader->image, channels[c], &planeStride);
      plane += reader->nextRow * planeStride;
      for (ptrdiff_t x = 0; x < columns; x++) {
        uint32_t value = bits > 8 ? ((const uint16_t *)plane)[reader->x + x] : plane[reader->x + x];
        if (base->isWide) ((uint16_t *)row)[4 * x + c] = value << (16 - bits) | value >> (2 * bits - 16);
        if (!base->isWide) ((uint8_t *)row)[4 * x + c] = value >> (bits - 8);
      }
    }
  }
  return true;
}

static void close_reader(CodecReader *base) {
  Reader *reader = (Reader *)base;
  if (reader->image) heif.image_release(reader->image);
  if (reader->handle) heif.image_handle_release(reader->handle);
  if (reader->context) heif.context_free(reader->context);
  free((void *)base->profile.start);
  free(reader);
}

void codec_admit_heif_part(CodecReader *base, ptrdiff_t width, ptrdiff_t height, bool isCoded) {
  Reader *reader = (Reader *)base;
  double side = (double)(width > height ? width : height) + padding;
  double pixels = ((double)width + padding) * ((double)height + padding);
  if (side > reader->longestSide) reader->longestSide = side;
  if (isCoded && pixels > reader->mostCodedPixels) reader->mostCodedPixels = pixels;
  // The decoder's planes, libheif's copy of them, and those of red, green and blue.
  double bytes = 7.0 * width * height;
  if (bytes > base->heldBytes) base->heldBytes = bytes;
}

CodecReader *codec_open_heif(CodecBytes file) {
  Reader *reader = calloc(1, sizeof *reader);
  CodecReader *base = &reader->base;
  *base = (CodecReader){.canBeWide = true, .start = start, .read = read_rows, .finish = finish, .close = close_reader};
  if (!codec_load_heif()) {
    fail(base, "HEIC and AVIF need the package libheif1");
    return base;
  }
  reader->context = heif.context_alloc();
  heif.context_set_max_decoding_threads(reader->context, 0);
  if (!check(base, heif.context_read_from_memory_without_copy(reader->context, file.start, file.count, NULL)))
    return base;
  if (!check(base, heif.context_get_primary_image_handle(reader->context, &reader->handle))) return base;

  base->width = heif.image_handle_get_width(reader->handle);
  base->height = heif.image_handle_get_height(reader->handle);
  codec_admit_heif_part(base, base->width, base->height, true);
  base->hasAlpha = heif.image_handle_has_alpha_channel(reader->handle);
  if (memcmp(file.start + 8, "msf1", 4) == 0) base->remark = "is a HEIC sequence; its still picture is drawn";
  size_t profileCount = heif.image_handle_get_raw_color_profile_size(reader->handle);
  if (profileCount > 0) {
    base->profile = (CodecBytes){calloc(profileCount, 1), profileCount};
    heif.image_handle_get_raw_color_profile(reader->handle, (void *)base->profile.start);
  }
  return base;
}

bool codec_select_heif_item(CodecReader *base, uint32_t item, ptrdiff_t width, ptrdiff_t height) {
  Reader *reader = (Reader *)base;
  if (reader->image) heif.image_release(reader->image);
  if (reader->handle) heif.image_handle_release(reader->handle);
  reader->image = NULL;
  reader->handle = NULL;
  base->width = width;
  base->height = height;
  base->heldBytes = reader->longestSide = reader->mostCodedPixels = 0;
  codec_admit_heif_part(base, width, height, true);
  return check(base, heif.context_get_image_handle(reader->context, item, &reader->handle));
}

const char *codec_heif_version(void) { return codec_load_heif() ? heif.get_version() : "not installed"; }
