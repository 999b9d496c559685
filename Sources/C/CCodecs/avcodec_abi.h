// The part of libavcodec's ABI that is used, which is the same from version 58 to 62. Declaring it here keeps its GPL
// headers out of the build. Structures end at the last field used.
#pragma once
#include <stdint.h>

typedef struct {
  void *buf;
  int64_t pts, dts;
  uint8_t *data;
} Packet;

typedef struct {
  const uint8_t *data[8];
  int linesize[8];
  void *extended_data;
  int width, height, nb_samples, format;
} Frame;

enum { formatYUV420 = 0, formatFullRangeYUV420 = 12, fullRange = 2 };

const void *avcodec_find_decoder_by_name(const char *);
void *avcodec_alloc_context3(const void *codec);
void avcodec_free_context(void **);
int avcodec_open2(void *context, const void *codec, void *options);
int avcodec_send_packet(void *context, const Packet *);
int avcodec_receive_frame(void *context, Frame *);
Packet *av_packet_alloc(void);
void av_packet_free(Packet **);
int av_new_packet(Packet *, int count);
Frame *av_frame_alloc(void);
void av_frame_free(Frame **);
int av_opt_set(void *context, const char *name, const char *value, int flags);
int av_opt_set_int(void *context, const char *name, int64_t value, int flags);
int av_opt_get_int(void *context, const char *name, int flags, int64_t *value);
