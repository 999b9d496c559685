#define _GNU_SOURCE
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "codecs.h"
#include "png_rows.h"

typedef struct {
  CodecReader base;
  png_structp png;
  png_infop info;
  CodecBytes unread;
  int passes;
  bool isBlueFirst;
  /// One row, or every row of an interlaced file, in which no row is whole before the last pass.
  uint32_t *buffer;
  ptrdiff_t x, columns, nextRow;
  /// While it is set, libpng has not read any row.
  PlainRows *plain;
} Reader;

static void fail(png_structp png, png_const_charp message) {
  CodecReader *base = png_get_error_ptr(png);
  snprintf(base->error, sizeof base->error, "%s", message);
  png_longjmp(png, 1);
}

static void note_warning(png_structp png, png_const_charp message) {
  CodecReader *base = png_get_error_ptr(png);
  // Many tools leave an RGB profile on a grey picture, where it would change next to nothing.
  if (strncmp(message, "iCCP", 4) == 0 && !strstr(message, "not permitted on grayscale"))
    base->hasDamagedProfile = true;
}

static void supply(png_structp png, png_bytep bytes, size_t count) {
  CodecBytes *unread = png_get_io_ptr(png);
  if (count > unread->count) png_error(png, "the file is cut off");
  memcpy(bytes, unread->start, count);
  *unread = (CodecBytes){unread->start + count, unread->count - count};
}

/// How many of the buffer's words a pixel takes.
static ptrdiff_t words(const Reader *reader) { return reader->base.isWide ? 2 : 1; }

static const uint32_t *next_row(Reader *reader) {
  ptrdiff_t y = reader->nextRow++;
  if (reader->passes > 1) return reader->buffer + y * reader->base.width * words(reader);
  if (reader->plain && png_read_plain_row(reader->plain, reader->buffer)) return reader->buffer;
  ptrdiff_t missed = reader->plain ? y : 0;
  free(reader->plain);
  reader->plain = NULL;
  for (ptrdiff_t row = 0; row <= missed; row++) png_read_row(reader->png, (png_bytep)reader->buffer, NULL);
  return reader->buffer;
}

/// libpng has stopped after the length and the name of the first IDAT chunk.
static PlainRows *open_plain_rows(const Reader *reader) {
  int type = png_get_color_type(reader->png, reader->info);
  bool isPlain = png_get_bit_depth(reader->png, reader->info) == 8 && !reader->base.isWide && !reader->isBlueFirst &&
                 png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE &&
                 type == (reader->base.hasAlpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB);
  CodecBytes chunks = {reader->unread.start - 8, reader->unread.count + 8};
  return isPlain ? png_open_plain_rows(chunks, reader->base.width, 3 + reader->base.hasAlpha) : NULL;
}

static bool start(CodecReader *base, int32_t halvings, ptrdiff_t x, ptrdiff_t width, ptrdiff_t y) {
  Reader *reader = (Reader *)base;
  png_structp png = reader->png;
  if (setjmp(png_jmpbuf(png))) return false;
  reader->plain = open_plain_rows(reader);
  png_set_expand(png);
  if (base->isWide) {
    png_set_expand_16(png);
    png_set_swap(png);
  } else {
    png_set_scale_16(png);
  }
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
  if (!reader->isBlueFirst) png_set_bgr(png);
  reader->passes = png_set_interlace_handling(png);
  png_read_update_info(png, reader->info);
  reader->x = x * words(reader);
  reader->columns = width * words(reader);
  reader->buffer = calloc(base->width * (reader->passes > 1 ? base->height : 1), 4 * words(reader));
  if (!reader->buffer) png_error(png, "there is not enough memory");
  for (int pass = 0; reader->passes > 1 && pass < reader->passes; pass++)
    for (ptrdiff_t row = 0; row < base->height; row++)
      png_read_row(png, (png_bytep)(reader->buffer + row * base->width * words(reader)), NULL);
  while (reader->nextRow < y) next_row(reader);
  return true;
}

static bool read_rows(CodecReader *base, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t rows) {
  Reader *reader = (Reader *)base;
  if (setjmp(png_jmpbuf(reader->png))) return false;
  for (ptrdiff_t y = 0; y < rows; y++) memcpy(pixels + y * stride, next_row(reader) + reader->x, 4 * reader->columns);
  return true;
}

static bool finish(CodecReader *base) {
  Reader *reader = (Reader *)base;
  if (setjmp(png_jmpbuf(reader->png))) return false;
  if (reader->nextRow == base->height || memmem(reader->unread.start, reader->unread.count, "\0\0\0\0IEND", 8))
    return true;
  while (reader->nextRow < base->height) next_row(reader);
  return true;
}

static void close_reader(CodecReader *base) {
  Reader *reader = (Reader *)base;
  png_destroy_read_struct(&reader->png, &reader->info, NULL);
  free(reader->plain);
  free(reader->buffer);
  free(reader);
}

CodecReader *codec_open_png(CodecBytes file, bool isBlueFirst) {
  Reader *reader = calloc(1, sizeof *reader);
  CodecReader *base = &reader->base;
  *base = (CodecReader){.canBeWide = true, .start = start, .read = read_rows, .finish = finish, .close = close_reader};
  reader->unread = file;
  reader->isBlueFirst = isBlueFirst;
  png_structp png = reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, base, fail, note_warning);
  png_infop info = reader->info = png_create_info_struct(png);
  if (setjmp(png_jmpbuf(png))) return base;
  png_set_read_fn(png, &reader->unread, supply);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
#ifdef PNG_IGNORE_ADLER32
  // Each chunk has a CRC already.
  png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "acTL\0cICP", 2);
  // Text and suggested palettes play no part, and may unpack to a thousand times their size.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "tEXt\0zTXt\0iTXt\0sPLT", 4);
  png_read_info(png, info);

  base->width = png_get_image_width(png, info);
  base->height = png_get_image_height(png, info);
  if (png_get_interlace_type(png, info) != PNG_INTERLACE_NONE) base->heldBytes = 4.0 * base->width * base->height;
  base->hasAlpha = png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS);
  base->isGrey = !(png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR);
  png_unknown_chunkp chunks;
  for (int i = png_get_unknown_chunks(png, info, &chunks) - 1; i >= 0; i--) {
    if (chunks[i].size < 4) continue;
    if (memcmp(chunks[i].name, "acTL", 4) == 0) base->isAnimated = png_get_uint_32(chunks[i].data) > 1;
    if (memcmp(chunks[i].name, "cICP", 4) == 0) base->cicp = (CodecBytes){chunks[i].data, chunks[i].size};
  }
  png_bytep bytes;
  png_uint_32 count;
  if (png_get_iCCP(png, info, &(png_charp){0}, &(int){0}, &bytes, &count)) base->profile = (CodecBytes){bytes, count};
  // libpng also complains of profiles that it goes on to use, or knows to be sRGB.
  if (base->profile.start || png_get_valid(png, info, PNG_INFO_sRGB)) base->hasDamagedProfile = false;
  if (!png_get_valid(png, info, PNG_INFO_sRGB)) {
    double *xy = base->chromaticities;
    png_get_gAMA(png, info, &base->gamma);
    png_get_cHRM(png, info, xy + 6, xy + 7, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5);
  }
  if (png_get_eXIf_1(png, info, &count, &bytes)) base->exif = (CodecBytes){bytes, count};
  return base;
}

const char *codec_png_version(void) { return png_get_libpng_ver(NULL); }
