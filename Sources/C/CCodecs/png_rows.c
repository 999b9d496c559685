#include "png_rows.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

#include "pixels.h"

/// Zeros before a row stand for the pixel to its left, and the kernel reads a little past its end.
enum { Margin = 32 };

struct PlainRows {
  struct inflate_state stream;
  CodecBytes chunks;
  ptrdiff_t width, channels;
  uint8_t *row, *above;
  uint8_t memory[];
};

PlainRows *png_open_plain_rows(CodecBytes chunks, ptrdiff_t width, int channels) {
  size_t stride = width * channels + 2 * Margin;
  PlainRows *rows = malloc(sizeof *rows + 2 * stride);
  if (!rows) return NULL;
  isal_inflate_init(&rows->stream);
  rows->stream.crc_flag = ISAL_ZLIB;
  rows->chunks = chunks;
  rows->width = width;
  rows->channels = channels;
  rows->row = (uint8_t *)memset(rows->memory, 0, 2 * stride) + Margin;
  rows->above = rows->row + stride;
  return rows;
}

static uint32_t big_endian(const uint8_t *bytes) {
  return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static bool enter_chunk(PlainRows *rows) {
  const uint8_t *chunk = rows->chunks.start;
  if (rows->chunks.count < 12 || memcmp(chunk + 4, "IDAT", 4) != 0) return false;
  size_t count = big_endian(chunk);
  if (count > rows->chunks.count - 12 || crc32_gzip_refl(0, chunk + 4, count + 4) != big_endian(chunk + 8 + count))
    return false;
  rows->stream.next_in = (uint8_t *)chunk + 8;
  rows->stream.avail_in = count;
  rows->chunks = (CodecBytes){chunk + count + 12, rows->chunks.count - count - 12};
  return true;
}

bool png_read_plain_row(PlainRows *rows, uint32_t *pixels) {
  uint8_t *row = rows->above;
  rows->above = rows->row;
  rows->row = row;
  struct inflate_state *stream = &rows->stream;
  stream->next_out = row - 1;
  stream->avail_out = 1 + rows->width * rows->channels;
  while (true) {
    if (isal_inflate(stream) != ISAL_DECOMP_OK) return false;
    if (stream->avail_out == 0) break;
    if (stream->avail_in > 0 || stream->block_state == ISAL_BLOCK_FINISH || !enter_chunk(rows)) return false;
  }
  int32_t filter = row[-1];
  row[-1] = 0;
  if (filter > 4) return false;
  pixels_png_unfilter(pixels, row, rows->above, rows->width, rows->channels, filter);
  return true;
}
