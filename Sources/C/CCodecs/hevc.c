#include <libde265/de265.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "heif_decoders.h"

// clang-format off
#define DE265_FUNCTIONS(F)                                                                                      \
  F(init) F(new_decoder) F(free_decoder) F(push_NAL) F(flush_data) F(decode) F(peek_next_picture)               \
  F(get_default_image_allocation_functions) F(get_image_plane) F(set_image_plane) F(get_image_plane_user_data)          \
  F(get_image_width) F(get_image_height) F(get_bits_per_pixel) F(get_chroma_format) F(get_image_full_range_flag) \
  F(get_image_colour_primaries) F(get_image_transfer_characteristics) F(get_image_matrix_coefficients)
// clang-format on

#define LIBRARY_PREFIX de265_
static struct { LIBRARY_MEMBERS(DE265_FUNCTIONS) } de265;

/// Fills a new picture, so that what the decoder leaves unwritten can be found. No photo has these samples in a row,
/// and they are in range at any depth.
static const uint64_t unwritten = 0x005D01C3001B01E7;

typedef struct {
  double mostPixels;
  bool isTooLarge;
} Allocation;

/// The allocation is set while this thread decodes for us. Other users of libde265 keep its own allocator.
static _Thread_local Allocation *allocation;
static struct de265_image_allocation usual;

static int get_buffer(de265_decoder_context *context, struct de265_image_spec *spec, struct de265_image *image,
                      void *data) {
  if (!allocation) return usual.get_buffer(context, spec, image, data);
  allocation->isTooLarge = (double)spec->width * spec->height > allocation->mostPixels;
  if (allocation->isTooLarge) return 0;
  enum de265_chroma chroma = de265.get_chroma_format(image);
  for (int c = 0; c < (chroma == de265_chroma_mono ? 1 : 3); c++) {
    int columns = c > 0 && chroma != de265_chroma_444 ? (spec->width + 1) / 2 : spec->width;
    int rows = c > 0 && chroma == de265_chroma_420 ? (spec->height + 1) / 2 : spec->height;
    int stride = (columns + 63) / 64 * 64 * ((de265.get_bits_per_pixel(image, c) + 7) / 8);
    // The decoder's vector code reads a little past the end.
    size_t bytes = (size_t)stride * rows + 64;
    uint64_t *plane = aligned_alloc(64, bytes);
    if (!plane) return 0;
    for (size_t i = 0; i < bytes / 8; i++) plane[i] = unwritten;
    de265.set_image_plane(image, c, plane, stride, plane);
  }
  return 1;
}

static void release_buffer(de265_decoder_context *context, struct de265_image *image, void *data) {
  if (!allocation) return usual.release_buffer(context, image, data);
  for (int c = 0; c < 3; c++) {
    free(de265.get_image_plane_user_data(image, c));
    de265.set_image_plane(image, c, NULL, 0, NULL);
  }
}

/// libde265 uses a decoder's own allocator only for pictures without its SAO filter, so its default one is wrapped.
static bool wrap_allocator(void) {
  struct de265_image_allocation *table = (void *)de265.get_default_image_allocation_functions();
  uintptr_t page = (uintptr_t)table & -(uintptr_t)getpagesize();
  if (mprotect((void *)page, (uintptr_t)(table + 1) - page, PROT_READ | PROT_WRITE) != 0) return false;
  usual = *table;
  *table = (struct de265_image_allocation){get_buffer, release_buffer};
  return true;
}

static bool prepare(void) { return de265.init() == DE265_OK && wrap_allocator(); }

/// A block that was not decoded is at least 8 samples a side.
static bool has_gap(const CodedPicture *picture) {
  ptrdiff_t rowBytes = picture->width * ((picture->bits + 7) / 8);
  for (int y = 0; y < picture->height; y += 4) {
    const uint8_t *row = picture->planes[0] + y * picture->strides[0];
    for (ptrdiff_t x = -(uintptr_t)row % 8; x + 8 <= rowBytes; x += 8)
      if (memcmp(row + x, &unwritten, 8) == 0) return true;
  }
  return false;
}

bool hevc_read_unit(const uint8_t *data, size_t count, HEVCUnit *unit) {
  if (count < 4) return false;
  size_t length = (size_t)data[0] << 24 | data[1] << 16 | data[2] << 8 | data[3];
  if (length > count - 4) return false;
  const uint8_t *start = data + 4;
  *unit = (HEVCUnit){start, length, length > 2 && (start[0] >> 1 & 63) < 32 && start[2] & 0x80};
  return true;
}

/// The units after the first picture are left out.
static bool push_first_picture(de265_decoder_context *context, const uint8_t *data, size_t count) {
  int pictures = 0;
  for (size_t offset = 0; offset < count;) {
    HEVCUnit unit;
    if (!hevc_read_unit(data + offset, count - offset, &unit)) return false;
    if (unit.startsPicture && ++pictures > 1) break;
    if (unit.count > 0) de265.push_NAL(context, unit.start, unit.count, 0, NULL);
    offset += 4 + unit.count;
  }
  return de265.flush_data(context) == DE265_OK;
}

static const char *deliver(const struct de265_image *image, PictureSink sink, struct heif_image **result) {
  CodedPicture picture = {
      .width = de265.get_image_width(image, 0),
      .height = de265.get_image_height(image, 0),
      .bits = de265.get_bits_per_pixel(image, 0),
      .chroma = (enum heif_chroma)de265.get_chroma_format(image),
      .primaries = de265.get_image_colour_primaries(image),
      .transfer = de265.get_image_transfer_characteristics(image),
      .matrix = de265.get_image_matrix_coefficients(image),
      .isFullRange = de265.get_image_full_range_flag(image),
  };
  for (int c = 0; c < (picture.chroma == heif_chroma_monochrome ? 1 : 3); c++) {
    if (de265.get_bits_per_pixel(image, c) != picture.bits) return "its channels differ in depth";
    int stride;
    picture.planes[c] = de265.get_image_plane(image, c, &stride);
    picture.strides[c] = stride;
  }
  return has_gap(&picture) ? PICTURE_DAMAGED : sink(&picture, result);
}

const char *decode_hevc(const uint8_t *data, size_t count, double mostPixels, PictureSink sink,
                        struct heif_image **result) {
  if (!LIBRARY_LOAD(de265, DE265_FUNCTIONS, prepare, "libde265.so.0")) return "HEIC needs the package libde265-0";
  allocation = &(Allocation){mostPixels};
  de265_decoder_context *context = de265.new_decoder();
  const struct de265_image *image = NULL;
  for (int more = push_first_picture(context, data, count); more && !image;) {
    if (de265.decode(context, &more) != DE265_OK) break;
    image = de265.peek_next_picture(context);
  }
  const char *error = allocation->isTooLarge ? PICTURE_TOO_LARGE
                      : image                ? deliver(image, sink, result)
                                             : PICTURE_DAMAGED;
  de265.free_decoder(context);
  allocation = NULL;
  return error;
}
