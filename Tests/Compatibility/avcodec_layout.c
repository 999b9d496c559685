// Compiles only if our declarations of libavcodec's structures agree with its headers.
#include <libavcodec/packet.h>
#include <libavutil/frame.h>
#include <stddef.h>

#define av_packet_alloc our_packet_alloc
#define av_packet_free our_packet_free
#define av_new_packet our_new_packet
#define av_frame_alloc our_frame_alloc
#define av_frame_free our_frame_free
#include "avcodec_abi.h"

#define SAME(ours, theirs, field)                                                                                     \
  _Static_assert(                                                                                                     \
      offsetof(ours, field) == offsetof(theirs, field) && sizeof(((ours *)0)->field) == sizeof(((theirs *)0)->field), \
      #field)

SAME(Packet, AVPacket, data);
SAME(Frame, AVFrame, data);
SAME(Frame, AVFrame, linesize);
SAME(Frame, AVFrame, width);
SAME(Frame, AVFrame, height);
SAME(Frame, AVFrame, format);
_Static_assert((int)formatYUV420 == AV_PIX_FMT_YUV420P && (int)formatFullRangeYUV420 == AV_PIX_FMT_YUVJ420P, "formats");
_Static_assert((int)fullRange == AVCOL_RANGE_JPEG, "range");
