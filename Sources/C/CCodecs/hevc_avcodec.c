// FFmpeg's HEVC decoder, which gives the same pixels as libde265 in less time. Debian's build is GPL, so it is neither
// linked nor required: it is used where it is found. Its headers are not needed either, since these few functions and
// fields have been the same in every version.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "heif_decoders.h"

/// The start of an AVPacket.
typedef struct {
  void *buffer;
  int64_t times[2];
  uint8_t *data;
} Packet;

/// The start of an AVFrame.
typedef struct {
  const uint8_t *planes[8];
  int strides[8];
  void *morePlanes;
  int width, height, sampleCount, format;
} Frame;

enum { formatYUV420 = 0, formatFullRangeYUV420 = 12, fullRange = 2, oldestVersion = 58, newestVersion = 62 };

// clang-format off
#define AV_FUNCTIONS(F)                                                                  \
  F(const void *, avcodec_find_decoder_by_name, const char *)                            \
  F(void *, avcodec_alloc_context3, const void *) F(void, avcodec_free_context, void **) \
  F(int, avcodec_open2, void *, const void *, void *)                                    \
  F(int, avcodec_send_packet, void *, const Packet *)                                    \
  F(int, avcodec_receive_frame, void *, Frame *)                                         \
  F(Packet *, av_packet_alloc, void) F(void, av_packet_free, Packet **)                  \
  F(int, av_new_packet, Packet *, int)                                                   \
  F(Frame *, av_frame_alloc, void) F(void, av_frame_free, Frame **)                      \
  F(int, av_opt_set, void *, const char *, const char *, int)                            \
  F(int, av_opt_set_int, void *, const char *, int64_t, int)                             \
  F(int, av_opt_get_int, void *, const char *, int, int64_t *)
// clang-format on

#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
static struct { AV_FUNCTIONS(DECLARE) } av;
static const void *codec;

static void load_library(void) {
  if (getenv("VIEWRASTER_NO_LIBAVCODEC")) return;
  void *library = NULL;
  for (int version = newestVersion; version >= oldestVersion && !library; version--) {
    char name[32];
    snprintf(name, sizeof name, "libavcodec.so.%d", version);
    library = dlopen(name, RTLD_LAZY);
  }
  if (!library) return;
#define RESOLVE(result, name, ...) \
  if (!(av.name = dlsym(library, #name))) return;
  AV_FUNCTIONS(RESOLVE)
  codec = av.avcodec_find_decoder_by_name("hevc");
}

/// Replaces each unit's length by a start code. False unless the units make exactly one picture.
static bool fill_packet(Packet *packet, const uint8_t *data, size_t count) {
  if (count > 1 << 30 || av.av_new_packet(packet, count) != 0) return false;
  memcpy(packet->data, data, count);
  int pictures = 0;
  for (size_t offset = 0; offset < count;) {
    HEVCUnit unit;
    if (!hevc_read_unit(data + offset, count - offset, &unit)) return false;
    pictures += unit.startsPicture;
    memcpy(packet->data + offset, "\0\0\0\1", 4);
    offset += 4 + unit.count;
  }
  return pictures == 1;
}

static bool decode_packet(void *context, const Packet *packet, double mostPixels, Frame *frame) {
  // The offset silences this decoder, and leaves the log of an app that uses FFmpeg alone.
  av.av_opt_set_int(context, "log_level_offset", 100, 0);
  return av.av_opt_set_int(context, "max_pixels", mostPixels, 0) == 0 &&
         av.av_opt_set(context, "err_detect", "explode", 0) == 0 && av.avcodec_open2(context, codec, NULL) == 0 &&
         av.avcodec_send_packet(context, packet) == 0 && av.avcodec_send_packet(context, NULL) == 0 &&
         av.avcodec_receive_frame(context, frame) == 0;
}

static int setting(void *context, const char *name) {
  int64_t value = 0;
  av.av_opt_get_int(context, name, 0, &value);
  return value;
}

/// A block that was not decoded is still zero. Its chroma, at least 4 samples a side, is then a green that no photo
/// has.
static bool has_gap(const Frame *frame) {
  for (int y = 0; y < frame->height / 2; y += 4)
    for (int x = 0; x < frame->width / 2; x += 4)
      if (frame->planes[1][y * frame->strides[1] + x] == 0) return true;
  return false;
}

static bool offer(void *context, const Frame *frame, PictureTaker take, void *taker) {
  if ((frame->format != formatYUV420 && frame->format != formatFullRangeYUV420) || has_gap(frame)) return false;
  CodedPicture picture = {
      .width = frame->width,
      .height = frame->height,
      .bits = 8,
      .chroma = heif_chroma_420,
      .planes = {frame->planes[0], frame->planes[1], frame->planes[2]},
      .strides = {frame->strides[0], frame->strides[1], frame->strides[2]},
      .primaries = setting(context, "color_primaries"),
      .transfer = setting(context, "color_trc"),
      .matrix = setting(context, "colorspace"),
      .isFullRange = setting(context, "color_range") == fullRange,
  };
  return take(taker, &picture);
}

bool decode_hevc_by_avcodec(const uint8_t *data, size_t count, double mostPixels, PictureTaker take, void *taker) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_library);
  if (!codec) return false;
  void *context = av.avcodec_alloc_context3(codec);
  Packet *packet = av.av_packet_alloc();
  Frame *frame = av.av_frame_alloc();
  bool isTaken = context && packet && frame && fill_packet(packet, data, count) &&
                 decode_packet(context, packet, mostPixels, frame) && offer(context, frame, take, taker);
  av.av_frame_free(&frame);
  av.av_packet_free(&packet);
  av.avcodec_free_context(&context);
  return isTaken;
}
