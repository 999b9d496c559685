// Our own HEVC and AV1 decoders for libheif. Its own ones decode whatever size the coded data asks for, and hand on
// what a damaged picture leaves unwritten.
#pragma once
#include <libheif/heif.h>

#include "library.h"

/// One decoded picture, in the memory of its decoder.
typedef struct {
  int width, height, bits;
  enum heif_chroma chroma;
  const uint8_t *planes[3];
  ptrdiff_t strides[3];
  int primaries, transfer, matrix;
  bool isFullRange;
} CodedPicture;

/// Copies a picture into an image of libheif's. Gives null, or what went wrong.
typedef const char *(*PictureSink)(const CodedPicture *, struct heif_image **);

/// Decodes the first picture, unless it has more than `mostPixels`. Gives null, or what went wrong.
typedef const char *PictureDecoder(const uint8_t *data, size_t count, double mostPixels, PictureSink,
                                   struct heif_image **);

PictureDecoder decode_hevc, decode_av1;

/// Uses a picture where it lies, or gives false.
typedef bool (*PictureTaker)(void *taker, const CodedPicture *);

/// Gives false if libavcodec is not installed, or for anything but a sound picture of 8-bit 4:2:0 that was taken.
bool decode_hevc_by_avcodec(const uint8_t *data, size_t count, double mostPixels, PictureTaker, void *taker);

typedef struct {
  const uint8_t *start;
  size_t count;
  bool startsPicture;
} HEVCUnit;

/// Reads the unit that follows its length in four bytes. False if it is cut off.
bool hevc_read_unit(const uint8_t *data, size_t count, HEVCUnit *);

#define PICTURE_TOO_LARGE "its coded picture is larger than its header states"
#define PICTURE_DAMAGED "its coded picture is damaged"
