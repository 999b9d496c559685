#include <dav1d/dav1d.h>

#include "heif_decoders.h"

#define LIBRARY_PREFIX dav1d_
#define FUNCTIONS(F) \
  F(default_settings) F(open) F(close) F(data_wrap) F(data_unref) F(send_data) F(get_picture) F(picture_unref)
static struct { LIBRARY_MEMBERS(FUNCTIONS) } dav1d;

#define MAJOR_VERSION LIBRARY_QUOTE(DAV1D_API_VERSION_MAJOR)

static void keep_data(const uint8_t *data, void *cookie) {}

static const char *deliver(const Dav1dPicture *frame, PictureSink sink, struct heif_image **result) {
  const Dav1dSequenceHeader *sequence = frame->seq_hdr;
  // Both libraries number the layouts alike.
  CodedPicture picture = {
      .width = frame->p.w,
      .height = frame->p.h,
      .bits = frame->p.bpc,
      .chroma = (enum heif_chroma)frame->p.layout,
      .planes = {frame->data[0], frame->data[1], frame->data[2]},
      .strides = {frame->stride[0], frame->stride[1], frame->stride[1]},
      .primaries = sequence->pri,
      .transfer = sequence->trc,
      .matrix = sequence->mtrx,
      .isFullRange = sequence->color_range != 0,
  };
  return sink(&picture, result);
}

const char *decode_av1(const uint8_t *data, size_t count, double mostPixels, PictureSink sink,
                       struct heif_image **result) {
  if (!LIBRARY_LOAD(dav1d, FUNCTIONS, NULL, "libdav1d.so." MAJOR_VERSION))
    return "AVIF needs the package libdav1d" MAJOR_VERSION;
  Dav1dSettings settings;
  dav1d.default_settings(&settings);
  settings.frame_size_limit = mostPixels < UINT32_MAX ? mostPixels : UINT32_MAX;
  settings.all_layers = 0;
  settings.max_frame_delay = 1;
  settings.logger.callback = NULL;
  Dav1dContext *context;
  if (dav1d.open(&context, &settings) < 0) return "there is not enough memory";

  Dav1dData unread = {0};
  Dav1dPicture frame = {0};
  int status = count > 0 ? dav1d.data_wrap(&unread, data, count, keep_data, NULL) : -1;
  if (status >= 0) status = dav1d.send_data(context, &unread);
  if (status >= 0) status = dav1d.get_picture(context, &frame);
  // The second call says that no more data will come.
  if (status == DAV1D_ERR(EAGAIN)) status = dav1d.get_picture(context, &frame);
  const char *error = status >= 0                   ? deliver(&frame, sink, result)
                      : status == DAV1D_ERR(ERANGE) ? PICTURE_TOO_LARGE
                                                    : PICTURE_DAMAGED;
  dav1d.picture_unref(&frame);
  dav1d.data_unref(&unread);
  dav1d.close(&context);
  return error;
}
