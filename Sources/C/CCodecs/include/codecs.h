// The codecs that Swift cannot call directly: libjpeg and libpng report errors by longjmp, and the other libraries are
// loaded only when a scene needs them.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint8_t *start;
  size_t count;
} CodecBytes;

/// Reads an image from top to bottom. After a call that returns false, `error` says why.
typedef struct CodecReader {
  char error[256];
  ptrdiff_t width, height;
  bool hasAlpha, isPremultiplied, isGrey, isCMYK, isAnimated, hasDamagedProfile, isStreamedPhoto;
  /// `cicp` is the content of that chunk of a PNG.
  CodecBytes profile, exif, cicp;
  /// A PNG's gamma, and the x and y of its red, green, blue and white. They are 0 where it states none.
  double gamma, chromaticities[8];
  /// EXIF's number for the orientation, where the format states it outside of `exif`.
  int32_t orientation;
  /// How the picture falls short of its file, if it does. It goes on from "the image NAME".
  const char *remark;
  /// The work of decoding, as the pixels of a JPEG that take as long.
  double codedPixels;
  /// If a reader can be wide, its caller may set `isWide` before `start`. Each sample then has 16 bits.
  bool canBeWide, isWide;
  /// The most halvings that `start` can apply by itself.
  int32_t mostHalvings;
  /// The memory that `start` will take, beyond a few rows; twice that if it is wide.
  double heldBytes;

  /// Chooses the columns and the first row, in halved pixels.
  bool (*start)(struct CodecReader *, int32_t halvings, ptrdiff_t x, ptrdiff_t width, ptrdiff_t y);
  /// Gives the next rows as straight BGRA, or as inverted CMYK.
  bool (*read)(struct CodecReader *, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t rows);
  /// Checks that the file is not cut off below the rows that were read.
  bool (*finish)(struct CodecReader *);
  void (*close)(struct CodecReader *);

  /// A reader of whole frames has this too. It gives the seconds of at most `capacity` frames and their number, or -1.
  ptrdiff_t (*list_frames)(struct CodecReader *, double *delays, ptrdiff_t capacity);
  /// The frame that `start` decodes. The one after the last is the quickest.
  ptrdiff_t frame;
  /// How often the frames play; 0 is for ever.
  ptrdiff_t plays;
} CodecReader;

// Each reads the header, and leaves `error` empty if it could. The file must outlive the reader.
CodecReader *codec_open_jpeg(CodecBytes file);
CodecReader *codec_open_png(CodecBytes file, bool isBlueFirst);
CodecReader *codec_open_heif(CodecBytes file);
CodecReader *codec_open_avif_sequence(CodecBytes file);
CodecReader *codec_open_jxl(CodecBytes file);
CodecReader *codec_open_tiff(CodecBytes file);

/// Lets a coded picture of the file, or a canvas that they are put on, be of this size. Until then, neither may be
/// larger than the primary image.
void codec_admit_heif_part(CodecReader *reader, ptrdiff_t width, ptrdiff_t height, bool isCoded);

/// Says how many coded pictures the colours are put together from, which tells them from those of the alpha.
void codec_set_heif_color_pictures(CodecReader *reader, ptrdiff_t count);

/// Makes another picture of the file the one that `start` decodes. It must have the given size.
bool codec_select_heif_item(CodecReader *reader, uint32_t item, ptrdiff_t width, ptrdiff_t height);

/// Rows with a bitmap's padding.
typedef struct {
  uint32_t *pixels;
  ptrdiff_t stride;
  /// A large job repays the loading of a quicker decoder.
  bool isPartOfLargeJob;
  bool isFilled;
} HEIFTarget;

/// Lets `start` write an item of YCbCr straight into a target, which is several times quicker than libheif.
void codec_aim_heif_item(CodecReader *reader, HEIFTarget *target);

typedef struct {
  char text[256];
} CodecMessage;

// zip.c: gives null, with a message, for a file that is no archive or without libzip.
typedef struct zip CodecArchive;
CodecArchive *codec_open_archive(CodecBytes file, CodecMessage *message);
void codec_close_archive(CodecArchive *archive);
/// The name of an entry, with the size that it states. Null past the last.
const char *codec_archive_entry(CodecArchive *archive, size_t index, uint64_t *size);
/// Gives false unless the entry has just that size, and is whole.
bool codec_unpack_entry(CodecArchive *archive, size_t index, uint8_t *bytes, size_t size);

// pixbuf.c: decodes a "bmp" or an "ico" file of a known size as straight BGRA.
bool codec_decode_pixbuf(CodecBytes file, const char *type, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t width,
                         ptrdiff_t height, CodecMessage *message);

// svg.c: the other calls may be made once the first has returned true. After a failure, `message` says why.
typedef struct CodecSVG CodecSVG;
bool codec_load_svg(void);
CodecSVG *codec_open_svg(CodecBytes file, double size[2], CodecMessage *message);
bool codec_draw_svg(CodecSVG *document, void *cairo, double width, double height, CodecMessage *message);
void codec_close_svg(CodecSVG *document);

// pdf.c: likewise.
typedef struct CodecPDFPage CodecPDFPage;
bool codec_load_pdf(void);
CodecPDFPage *codec_open_pdf(CodecBytes file, double size[2], int32_t *pageCount, CodecMessage *message);
void codec_draw_pdf(CodecPDFPage *page, void *cairo);
void codec_close_pdf(CodecPDFPage *page);

// jpeg_scan.c: a scan's `columns` and `restartInterval` are in units, which have some blocks of each component. A table
// is as a file has it, without its first byte.
typedef struct CodecJPEGScan CodecJPEGScan;
CodecJPEGScan *codec_open_jpeg_scan(CodecBytes data, ptrdiff_t columns, ptrdiff_t restartInterval);
/// All components together may have ten blocks.
bool codec_add_jpeg_component(CodecJPEGScan *scan, int32_t blocks, CodecBytes dcTable, CodecBytes acTable);
/// Some columns of the next row, as one restart interval that lasts until the next call. Null if the data is damaged.
CodecBytes codec_cut_jpeg_row(CodecJPEGScan *scan, ptrdiff_t first, ptrdiff_t end);
void codec_close_jpeg_scan(CodecJPEGScan *scan);

/// Encodes opaque BGRA. The caller frees the result, which is empty after a failure. With `isInterval`, the file says
/// that its rows are one restart interval.
CodecBytes codec_write_jpeg(const uint32_t *pixels, ptrdiff_t stride, int32_t width, int32_t height, int32_t quality,
                            CodecBytes profile, bool isInterval);

/// pixel_matches.c: deflates whole PNG rows, each with its filter's byte, to a block that ends on a byte. The caller
/// frees the result, which is empty if memory ran out.
CodecBytes codec_deflate_pixels(CodecBytes rows, int32_t rowBytes, bool hasAlpha, bool isLast);

const char *codec_png_version(void);
const char *codec_heif_version(void);
