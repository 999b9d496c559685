// TIFF, through libtiff's RGBA interface, in bands of whole strips or tiles.
#include <tiffio.h>

#include "reader.h"

#define LIBRARY_PREFIX TIFF
// clang-format off
#define FUNCTIONS(F)                                                                                                  \
  F(OpenOptionsAlloc) F(OpenOptionsFree) F(OpenOptionsSetErrorHandlerExtR) F(OpenOptionsSetWarningHandlerExtR)        \
  F(ClientOpenExt) F(Close) F(GetField) F(GetFieldDefaulted) F(SetField) F(LastDirectory) F(RGBAImageBegin)           \
  F(RGBAImageGet) F(RGBAImageEnd)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } tiff;

typedef struct {
  CodecReader base;
  CodecBytes file;
  uint64_t position;
  TIFF *handle;
  TIFFRGBAImage image;
  /// The rows from `bandTop` up to `bandEnd`.
  uint32_t *band;
  ptrdiff_t bandRows, bandTop, bandEnd, x, columns, nextRow;
  char lastError[256];
  bool isCutOff;
} Reader;

static tmsize_t supply(thandle_t opaque, void *bytes, tmsize_t wanted) {
  Reader *reader = opaque;
  uint64_t left = reader->position < reader->file.count ? reader->file.count - reader->position : 0;
  size_t count = (uint64_t)wanted < left ? wanted : left;
  reader->isCutOff |= count < wanted;
  if (count > 0) memcpy(bytes, reader->file.start + reader->position, count);
  reader->position += count;
  return count;
}

static toff_t seek(thandle_t opaque, toff_t offset, int whence) {
  Reader *reader = opaque;
  return reader->position = offset + (whence == SEEK_CUR   ? reader->position
                                      : whence == SEEK_END ? reader->file.count
                                                           : 0);
}

static toff_t file_size(thandle_t opaque) { return ((Reader *)opaque)->file.count; }
static tmsize_t write_nothing(thandle_t opaque, void *bytes, tmsize_t count) { return -1; }
static int close_nothing(thandle_t opaque) { return 0; }

/// libtiff gets over some errors, so one counts only when a call fails.
static int note_error(TIFF *handle, void *opaque, const char *module, const char *format, va_list values) {
  Reader *reader = opaque;
  if (reader) vsnprintf(reader->lastError, sizeof reader->lastError, format, values);
  return true;
}

static bool fail_as_noted(Reader *reader) {
  const char *noted = reader->lastError[0] ? reader->lastError : "it is damaged";
  return fail(&reader->base, reader->isCutOff ? "the file is cut off" : noted);
}

/// libtiff would turn inks into RGB without their profile.
static void put_inks(TIFFRGBAImage *image, uint32_t *pixels, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                     int32_t sourceSkew, int32_t targetSkew, unsigned char *inks) {
  for (; height > 0; height--, pixels += targetSkew, inks += sourceSkew * (ptrdiff_t)image->samplesperpixel)
    for (uint32_t column = 0; column < width; column++, inks += image->samplesperpixel)
      *pixels++ = ~(inks[0] | inks[1] << 8 | inks[2] << 16 | (uint32_t)inks[3] << 24);
}

static bool start(CodecReader *base, int32_t halvings, ptrdiff_t x, ptrdiff_t width, ptrdiff_t y) {
  Reader *reader = (Reader *)base;
  reader->x = x;
  reader->columns = width;
  reader->nextRow = y;
  reader->band = calloc(base->width * reader->bandRows, 4);
  return reader->band || fail(base, NO_MEMORY);
}

static bool read_band(Reader *reader) {
  reader->image.row_offset = reader->bandTop = reader->nextRow - reader->nextRow % reader->bandRows;
  ptrdiff_t left = reader->base.height - reader->bandTop, rows = left < reader->bandRows ? left : reader->bandRows;
  reader->bandEnd = reader->bandTop + rows;
  return tiff.RGBAImageGet(&reader->image, reader->band, reader->base.width, rows) || fail_as_noted(reader);
}

static bool read_rows(CodecReader *base, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t rows) {
  Reader *reader = (Reader *)base;
  for (; rows > 0; rows--, reader->nextRow++, pixels += stride) {
    if (reader->nextRow >= reader->bandEnd && !read_band(reader)) return false;
    const uint32_t *row = reader->band + (reader->nextRow - reader->bandTop) * base->width + reader->x;
    if (base->isCMYK) memcpy(pixels, row, 4 * reader->columns);
    if (!base->isCMYK) copy_swapped(pixels, row, reader->columns, false);
    for (ptrdiff_t x = 0; !base->isCMYK && !base->hasAlpha && x < reader->columns; x++) pixels[x] |= 0xFF000000;
  }
  return true;
}

static void close_reader(CodecReader *base) {
  Reader *reader = (Reader *)base;
  if (reader->image.tif) tiff.RGBAImageEnd(&reader->image);
  if (reader->handle) tiff.Close(reader->handle);
  free(reader->band);
  free(reader);
}

/// libtiff premultiplies some kinds of straight alpha and not others. Told that all is premultiplied, it does neither.
static void read_alpha(CodecReader *base, TIFF *handle) {
  uint16_t count = 0, *kinds;
  if (!tiff.GetField(handle, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0) return;
  base->isPremultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
  base->hasAlpha = base->isPremultiplied || kinds[0] == EXTRASAMPLE_UNASSALPHA;
  if (base->hasAlpha) kinds[0] = EXTRASAMPLE_ASSOCALPHA;
}

static void measure(Reader *reader) {
  CodecReader *base = &reader->base;
  uint32_t width = base->width, height = 0;
  if (tiff.GetField(reader->handle, TIFFTAG_TILELENGTH, &height)) {
    tiff.GetField(reader->handle, TIFFTAG_TILEWIDTH, &width);
  } else {
    tiff.GetFieldDefaulted(reader->handle, TIFFTAG_ROWSPERSTRIP, &height);
    if (height > base->height) height = base->height;
  }
  if (height == 0 || width == 0) return;
  reader->bandRows = (63 + (ptrdiff_t)height) / height * height;
  double pixelBytes = reader->image.samplesperpixel * reader->image.bitspersample / 8.0;
  base->heldBytes = 4.0 * base->width * reader->bandRows + pixelBytes * width * height;
  // Tiles reach past the picture's edges.
  double across = (base->width + width - 1) / width * width, down = (base->height + height - 1) / height * height;
  base->codedPixels = across * down * (2 + pixelBytes / 2);
}

static bool read_header(Reader *reader) {
  CodecReader *base = &reader->base;
  TIFFRGBAImage *image = &reader->image;
  read_alpha(base, reader->handle);
  char message[1024] = "";
  if (!tiff.RGBAImageBegin(image, reader->handle, true, message)) {
    image->tif = NULL;
    return fail(base, message);
  }
  base->width = image->width;
  base->height = image->height;
  base->orientation = image->req_orientation = image->orientation;
  base->isGrey = image->photometric == PHOTOMETRIC_MINISBLACK || image->photometric == PHOTOMETRIC_MINISWHITE;
  base->isCMYK = image->photometric == PHOTOMETRIC_SEPARATED && image->isContig;
  if (base->isCMYK) image->put.contig = put_inks;
  if (base->hasAlpha && image->photometric != PHOTOMETRIC_RGB && !(base->isGrey && image->bitspersample == 8))
    return fail(base, "transparency is read only with RGB or with 8-bit grey; save it as RGB");
  uint32_t count, kind = 0;
  void *profile;
  if (tiff.GetField(reader->handle, TIFFTAG_ICCPROFILE, &count, &profile)) base->profile = (CodecBytes){profile, count};
  if (!tiff.LastDirectory(reader->handle)) base->remark = "has several pictures; the first is drawn";
  if (tiff.GetField(reader->handle, TIFFTAG_SUBFILETYPE, &kind) && kind & FILETYPE_REDUCEDIMAGE)
    base->remark = "starts with a preview, as a camera's raw file does; the preview is drawn";
  measure(reader);
  return reader->bandRows > 0 || fail(base, "its strips have no pixels");
}

CodecReader *codec_open_tiff(CodecBytes file) {
  Reader *reader = calloc(1, sizeof *reader);
  reader->base = (CodecReader){.start = start, .read = read_rows, .finish = finish, .close = close_reader};
  reader->file = file;
  if (!LIBRARY_LOAD(tiff, FUNCTIONS, NULL, "libtiff.so.6")) {
    fail(&reader->base, "TIFF needs the package libtiff6");
    return &reader->base;
  }
  TIFFOpenOptions *options = tiff.OpenOptionsAlloc();
  tiff.OpenOptionsSetErrorHandlerExtR(options, note_error, reader);
  tiff.OpenOptionsSetWarningHandlerExtR(options, note_error, NULL);
  reader->handle =
      tiff.ClientOpenExt("", "r", reader, supply, write_nothing, seek, close_nothing, file_size, NULL, NULL, options);
  tiff.OpenOptionsFree(options);
  reader->handle ? read_header(reader) : fail_as_noted(reader);
  return &reader->base;
}
