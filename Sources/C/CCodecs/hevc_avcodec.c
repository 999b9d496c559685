// FFmpeg's HEVC decoder, which gives the same pixels as libde265 in less time. Debian's build is GPL, so it is neither
// linked nor required: it is used where it is found.
#include <stdlib.h>
#include <string.h>

#include "avcodec_abi.h"
#include "heif_decoders.h"

#define LIBRARY_PREFIX
// clang-format off
#define FUNCTIONS(F)                                                                                      \
  F(avcodec_find_decoder_by_name) F(avcodec_alloc_context3) F(avcodec_free_context) F(avcodec_open2)      \
  F(avcodec_send_packet) F(avcodec_receive_frame) F(av_packet_alloc) F(av_packet_free) F(av_new_packet)   \
  F(av_frame_alloc) F(av_frame_free) F(av_opt_set) F(av_opt_set_int) F(av_opt_get_int)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } av;
static const void *codec;

static bool find_codec(void) { return (codec = av.avcodec_find_decoder_by_name("hevc")); }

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
      if (frame->data[1][y * frame->linesize[1] + x] == 0) return true;
  return false;
}

static bool offer(void *context, const Frame *frame, PictureTaker take, void *taker) {
  if ((frame->format != formatYUV420 && frame->format != formatFullRangeYUV420) || has_gap(frame)) return false;
  CodedPicture picture = {
      .width = frame->width,
      .height = frame->height,
      .bits = 8,
      .chroma = heif_chroma_420,
      .planes = {frame->data[0], frame->data[1], frame->data[2]},
      .strides = {frame->linesize[0], frame->linesize[1], frame->linesize[2]},
      .primaries = setting(context, "color_primaries"),
      .transfer = setting(context, "color_trc"),
      .matrix = setting(context, "colorspace"),
      .isFullRange = setting(context, "color_range") == fullRange,
  };
  return take(taker, &picture);
}

bool decode_hevc_by_avcodec(const uint8_t *data, size_t count, double mostPixels, PictureTaker take, void *taker) {
  if (getenv("VIEWRASTER_NO_LIBAVCODEC") ||
      !LIBRARY_LOAD(av, FUNCTIONS, find_codec, "libavcodec.so.62", "libavcodec.so.61", "libavcodec.so.60",
                    "libavcodec.so.59", "libavcodec.so.58"))
    return false;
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
